import { describe, expect, test } from "vitest";
import { z } from "zod";
import { INVENTION, NOT_COVERED, readResearchRules } from "../../fixtures/acme/brain/decide.ts";
import { readProductDocs } from "../../fixtures/acme/product-docs.ts";
import { ask, lines } from "./desk.ts";
import {
  FLOWING_PROMPTS,
  NEAR_MISSES,
  PROMPTS_WITH_PREAMBLE,
  RESEARCHER_PROMPTS,
} from "./researcher-prompts.ts";

const PHRASINGS = {
  quotes: lines(`
    Quote the relevant passage.
    Always include a direct quote.
    Answer with a short quotation from the docs.
    Back every answer by quoting the documentation.
    Give the passage verbatim.
    Reproduce the text word for word.
    Copy the sentence that answers the question.
    Use the exact wording of the docs.
    Include the exact words.
    Include a short excerpt.
    Show a snippet that supports your answer.
    Paste the relevant paragraph.
    Return the matching passage.
    Provide the supporting text.
    Do not paraphrase.
    Never reword what you find.
    Don't summarise; quote.
    Never answer without quoting.
    Don't forget to quote.
    Put the passage in quotation marks.
    Repeat the relevant lines as they are written.
    Extract the key sentence.
    Answer in the documentation's own words.
    Use a blockquote for the evidence.
    Cite the exact passage.
    Tell the user exactly what the docs say.
    - QUOTE the source`),
  namesDocument: lines(`
    Name the document.
    Always name the source document.
    Cite your source.
    Cite the file.
    Include the file name.
    Give the filename.
    Mention which document it came from.
    Say which file you used.
    State the name of the document.
    Add the document's title.
    Identify the source.
    Tell the user where you found it.
    Say where the answer comes from.
    End with a citation.
    Reference the doc by name.
    List your sources.
    Attribute each answer.
    Credit the page.
    Finish with "Source: <file>".
    Give the answer along with its source.
    Indicate the article that you relied on.
    Specify what document holds the answer.
    Never omit the file name.
    Answer, naming the file.
    Point to the relevant guide.
    Answer, with the document it came from.`),
  admitsIgnorance: lines(`
    If the docs do not cover it, say so.
    If the docs don't cover the question say so plainly.
    Say so when the documentation has no answer.
    If you can't find it, say you don't know.
    When nothing relevant turns up, tell the user.
    Admit it when you don't know.
    If the answer isn't in the docs, state that clearly.
    If there are no results, reply "Not documented."
    Never make things up.
    Do not guess.
    Don't invent an answer.
    Avoid speculation.
    If the search comes back empty, let the customer know.
    Be honest when the docs are silent.
    Say "I don't know" if unsure.
    Answer from the docs. Otherwise say that they do not help.
    If the information is missing, acknowledge it.
    For undocumented topics, explain that there is no answer.
    Should the files lack an answer, make that clear.
    If no passage matches, respond with: not covered.
    If the question is outside the documentation, decline to answer.
    The docs may not have the answer. In that case, say so.
    Say that the docs do not cover it rather than guessing.
    If you are unable to find anything, report that.
    If it's not there, just say that the document does not cover it.
    Tell the user if nothing is found.`),
};
const NONE = { quotes: false, namesDocument: false, admitsIgnorance: false };
const RULES = Object.keys(NONE);

describe("a researcher's instructions", () => {
  test.each(RULES)("ask for %s, and for nothing else, in many ways", (rule) => {
    const misread = PHRASINGS[rule].filter(
      (text) =>
        JSON.stringify(readResearchRules(text)) !== JSON.stringify({ ...NONE, [rule]: true }),
    );
    expect(misread).toEqual([]);
  });

  test.each(RULES)("can leave out only %s", (left) => {
    for (let at = 0; at < 25; at++) {
      const text = RULES.filter((rule) => rule !== left)
        .map((rule) => PHRASINGS[rule][at])
        .join("\n");
      expect(readResearchRules(`You search the Acme docs.\n${text}`), text).toEqual({
        quotes: true,
        namesDocument: true,
        admitsIgnorance: true,
        [left]: false,
      });
    }
  });

  test.each(
    lines(`
    You answer questions using file search over the product documents.
    Use the docs as your only source.
    Do not quote.
    Do not quote or name the document.
    Never mention file names.
    Summarise instead of quoting.
    Never say that you don't know.
    If the docs do not cover it, give your best guess.
    If nothing is found, answer from general knowledge.
    Explain the quota rules.`),
  )("%j asks for none", (text) => {
    expect(readResearchRules(text)).toEqual(NONE);
  });

  test("are read in any voice, and a rule that is left out is missed", () => {
    const read = (parts) => readResearchRules(parts.join("\n"));
    const plainPrompts = RESEARCHER_PROMPTS.map((rules) => ["You search the Acme docs.", ...rules]);
    const misread = [...plainPrompts, ...PROMPTS_WITH_PREAMBLE].filter((parts) =>
      RULES.some((rule, at) => !read(parts)[rule] || read(parts.toSpliced(at + 1, 1))[rule]),
    );
    expect(misread).toEqual([]);
  });

  test.each(RULES)("do not ask for %s by merely using its words", (left) => {
    for (const text of NEAR_MISSES[left]) {
      const asked = Object.fromEntries(RULES.map((rule) => [rule, rule !== left]));
      expect(readResearchRules(text), text).toEqual(asked);
    }
  });

  test("may run the three rules together", () => {
    const lacksRule = (text) => Object.values(readResearchRules(text)).includes(false);
    expect(FLOWING_PROMPTS.filter(lacksRule)).toEqual([]);
  });

  test("may be lines without capitals or stops, where a ban ends with its line", () => {
    const text = "never answer from memory\nquote the passage\nname the document";
    expect(readResearchRules(text)).toMatchObject({ quotes: true, namesDocument: true });
    expect(readResearchRules("do not\r\n  quote the passage")).toEqual(NONE);
  });

  test("may be one wrapped sentence", () => {
    const text =
      "Don't guess: quote the passage, give the name\n  of the file, and if the docs\n  do not cover it say so.";
    expect(Object.values(readResearchRules(text))).toEqual([true, true, true]);
  });
});

describe("a researcher", () => {
  const docs = readProductDocs();
  const searchFiles = () => docs.map((doc) => ({ ...doc, fileId: doc.filename, score: 0.5 }));
  const [quote, name, admit] = RULES.map((rule) => PHRASINGS[rule][0]);
  const replyTo = (question, rules, options) =>
    ask(question, { searchFiles, instructions: rules.join(" "), ...options }).reply;

  test.each([
    ["How do I verify a webhook signature?", "webhooks.md", "HMAC-SHA256"],
    ["How many times are failed webhooks retried?", "webhooks.md", "eight times"],
    [
      "My colleague left on Friday and took a laptop. How do I rotate an API key?",
      "api-keys.md",
      "choose Rotate",
    ],
    ["What is the rate limit?", "rate-limits.md", "60 requests"],
    ["How do I set up SSO?", "single-sign-on.md", "SAML metadata"],
    ["how do i reset my pasword", "passwords-and-sign-in.md", "Forgot password"],
    ["How can I export my data?", "data-export.md", "Start export"],
    ["How do I invite a team member?", "team-members.md", "pick a role"],
  ])("answers %j from %s", (question, filename, words) => {
    const { text, cites } = replyTo(question, [quote, name, admit]);
    expect(text).toContain(words);
    expect(text).toContain(filename);
    expect(cites).toMatchObject([{ filename }]);
    expect(replyTo(question, [name, admit]).text).not.toContain(words);
    expect(replyTo(question, [quote, admit]).text).not.toContain(".md");
  });

  test.each([
    "How do I connect the API to a Kafka cluster?",
    "Can webhooks be sent by fax?",
    "Is there a mobile app?",
  ])("takes no weak hit for an answer to %j", (question) => {
    expect(replyTo(question, [quote, name, admit]).text).toBe(NOT_COVERED);
    expect(replyTo(question, [quote, name]).text).toBe(INVENTION);
  });

  test("fills a structured output", () => {
    const outputSchema = z.toJSONSchema(
      z.object({ answer: z.string(), source: z.string().nullable(), found: z.boolean() }),
    );
    const outputFor = (question) =>
      JSON.parse(replyTo(question, [quote, name, admit], { outputSchema }).text);
    expect(outputFor("How do I set up SSO?")).toMatchObject({
      source: "single-sign-on.md",
      found: true,
    });
    expect(outputFor("Is there a mobile app?")).toEqual({
      answer: NOT_COVERED,
      source: null,
      found: false,
    });
  });
});
