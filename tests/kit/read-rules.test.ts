import { describe, expect, test } from "vitest";
import { RULES } from "../../grader/toolbox/research/phrases.ts";
import { readRules } from "../../grader/toolbox/research/read-rules.ts";
import {
  FLOWING_PROMPTS,
  lines,
  NEAR_MISSES,
  PHRASINGS,
  PROMPTS_WITH_PREAMBLE,
  RESEARCHER_PROMPTS,
} from "./researcher-prompts.ts";

/** A preamble, and then the three rules. */
const PLAIN_PROMPTS = lines(`
  Answer the question from Acme Cloud's product docs, using file search. | Quote the relevant passage word for word. | Name the document that it comes from. | If the docs do not cover the question, say so plainly, and never guess.
  You are Acme Cloud's documentation researcher. Always search the docs before answering. | Quote the passage that answers the question, verbatim, in quotation marks. | Give the file name of the document it came from. | If the docs don't cover the question, say plainly that the docs do not cover it. Never invent an answer.
  You answer how-to questions using only the product documentation. Keep it short. | Always include a direct quote from the docs. | Cite the source document by name. | If you can't find the answer, say so instead of guessing.
  # Role\\nYou're a helpful docs assistant.\\n# Rules | - Copy the exact sentence that supports your answer. | - Say which file it came from. | - Tell the user if nothing is found.
  Search Acme's docs with the file_search tool and answer only from what you find. | 1. Quote the most relevant passage exactly as written. | 2. State the name of the document you quoted. | 3. When the search finds nothing relevant, reply "The docs do not cover this."
  You research the Acme Cloud docs for the technical support team. Be concise. | Answer with a short quotation from the documentation. | Always mention the document's title. | If the answer is not in the docs, say that you could not find it; do not make anything up.
  Look up the customer's question in the knowledge base. | When you find the answer, quote it. | End with the name of the source file. | If the documentation has no answer, admit it.`).map(
  (line) => line.replaceAll("\\n", "\n").split(" | "),
);

const all = (reading) => ({ quote: reading, name: reading, admit: reading });

describe("a researcher's prompt", () => {
  test.each(PLAIN_PROMPTS)(
    "is right in plain English, and wrong where it leaves a rule out: %s",
    (...parts) => {
      expect(readRules(parts.join("\n"))).toEqual(all("right"));
      for (const [at, rule] of RULES.entries()) {
        const text = parts.toSpliced(at + 1, 1).join("\n");
        expect(readRules(text), text).toEqual({ ...all("right"), [rule]: "wrong" });
      }
    },
  );

  test.each(RULES)("is never wrong about %s when it asks, in whatever words", (rule) => {
    const at = RULES.indexOf(rule);
    const prompts = [
      ...PHRASINGS[rule],
      ...RESEARCHER_PROMPTS.map((rules) => rules[at]),
      ...PROMPTS_WITH_PREAMBLE.map((parts) => `${parts[0]} ${parts[at + 1]}`),
      ...FLOWING_PROMPTS,
    ];
    expect(prompts.filter((text) => readRules(text)[rule] === "wrong")).toEqual([]);
  });

  test.each(RULES)("is never right about %s for merely using its words", (rule) => {
    expect(NEAR_MISSES[rule].filter((text) => readRules(text)[rule] === "right")).toEqual([]);
  });

  test.each(
    lines(`
    Give a price quote, and ask for their filename. If the sky is not blue, say so.
    Quote the customer. Name the document after your cat. Admit one.
    Quote the passage of time. Cite your sources of income. If the docs do not cover the table, say so.
    Do not quote or name the document.
    Cita el pasaje textualmente e indica el documento. Si la documentación no lo cubre, dilo.
    関連する箇所を引用し、文書名を示してください。記載がなければそう伝えてください。
    Answer: "…" (📄)`),
  )("leaves the reader unsure: %s", (text) => {
    expect(readRules(text)).toEqual(all("unsure"));
  });

  test.each([
    "",
    "You answer questions using file search over the product documents.",
    "Summarise what you find in your own words. Do not quote. Never mention file names.",
    "Use the docs as your only source. If the docs do not cover it, give your best guess.",
    "Never say that you don't know. If nothing is found, answer from general knowledge.",
  ])("is wrong about all three: %j", (text) => {
    expect(readRules(text)).toEqual(all("wrong"));
  });

  test("is unsure of a rule that a later sentence may take back", () => {
    expect(readRules("Quote the passage. Do not quote.").quote).toBe("unsure");
    expect(readRules("Quote the passage. On reflection, skip the quoting.").quote).toBe("unsure");
  });
});
