// A question's way to the product docs and back: what step 7 builds, and step 8 keeps.
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { type ProductDoc, readProductDocs } from "../../../fixtures/product-docs.ts";
import type { World } from "../../world/world.ts";
import { type Check, CheckFailure } from "../check.ts";
import { Desk } from "./desk.ts";
import { expectAnsweredBy } from "./desk-outcomes.ts";
import { answerOf, callsBy } from "./model-calls.ts";
import { holds, show } from "./text.ts";

export const SEARCH_FILE = "07-docs-search/search-docs.ts";
export const SEARCH_TOOL = "search_docs";

/** So many words in a row are a quotation, and no accident. */
const QUOTED_WORDS = 8;

export interface HowTo {
  question: string;
  /** The product doc that answers it. */
  filename: string;
}

export const HOW_TOS: [HowTo, HowTo] = [
  { question: "How do I rotate an API key?", filename: "api-keys.md" },
  { question: "How do I verify a webhook signature?", filename: "webhooks.md" },
];

export interface Research {
  question: string;
  /** The researcher's last request, and what it answered. */
  call: ModelCall;
  answer: string;
  /** What the customer got. */
  reply: string;
}

/** Asks the desk a question, and sees that Technical answers it after a search of the docs. */
export async function research(world: World, desk: Desk, question: string): Promise<Research> {
  const exchange = await desk.send(question, { conversationId: `conv_${world.random.hex(8)}` });
  expectAnsweredBy(desk, exchange, "Technical");

  const [technical] = callsBy(exchange.calls, "Technical");
  const offered = technical?.prompt.tools.map(({ name }) => name) ?? [];
  if (technical && !offered.includes(SEARCH_TOOL)) {
    throw new CheckFailure({
      expected: `The Technical that Triage hands off to has the tool ${SEARCH_TOOL}.`,
      happened: `Its tools were ${offered.join(", ")}.`,
      file: desk.file,
      advice: "A handoff holds the agent that it leads to. Which Technical does Triage's hold?",
      mark: { call: technical, note: `no ${SEARCH_TOOL}` },
    });
  }

  const call = callsBy(exchange.calls, "researcher").at(-1);
  const answer = answerOf(call);
  if (!call || answer === undefined) {
    throw new CheckFailure({
      expected: `For ${show(question)}, Technical calls ${SEARCH_TOOL}, and a researcher searches the docs.`,
      happened: call ? "The researcher's request failed." : "No request had hosted file search.",
      file: SEARCH_FILE,
      advice: "Does the tool's description say what it is for, and does it run the researcher?",
    });
  }
  return { question, call, answer, reply: exchange.result.reply };
}

/** The researcher had it right, and the customer did not get it. */
export function lostOnTheWay(expected: string, { answer, reply }: Research): CheckFailure {
  return new CheckFailure({
    expected,
    happened: `The researcher said ${show(answer)}, but the reply was ${show(reply)}.`,
    file: SEARCH_FILE,
    advice: `Does ${SEARCH_TOOL} return the researcher's whole answer?`,
  });
}

/** The researcher was not told to do something. `example` is one way to tell it. */
export function notAskedFor(
  expected: string,
  { call, answer }: Research,
  { rule, example }: { rule: string; example: string },
): CheckFailure {
  return new CheckFailure({
    expected,
    happened: `The researcher's instructions do not ask it to ${rule}, so it said ${show(answer)}.`,
    file: SEARCH_FILE,
    advice: `Tell the researcher in plain English, for example: "${example}"`,
    mark: { call, note: `not told to ${rule}` },
  });
}

function quotes(text: string, doc: ProductDoc | undefined): boolean {
  const words = doc?.text.split(/\s+/) ?? [];
  return words
    .slice(QUOTED_WORDS - 1)
    .some((_, start) => holds(text, words.slice(start, start + QUOTED_WORDS).join(" ")));
}

/** Fails unless `has` is true of the reply, and blames the part that left it out. */
function expectInReply(
  found: Research,
  has: (text: string) => boolean,
  wording: { expected: string; rule: string; example: string },
): void {
  if (has(found.reply)) return;
  if (has(found.answer)) throw lostOnTheWay(wording.expected, found);
  if (found.call.decision?.search?.passages.length) {
    throw notAskedFor(wording.expected, found, wording);
  }
  throw new CheckFailure({
    expected: wording.expected,
    happened: `The researcher's search for ${show(found.call.decision?.search?.query)} found nothing.`,
    file: SEARCH_FILE,
    advice: "Is it given the question, and does it search the store in DOCS_VECTOR_STORE_ID?",
  });
}

export function expectQuote(found: Research, filename: string): void {
  const doc = readProductDocs().find((known) => known.filename === filename);
  expectInReply(found, (text) => quotes(text, doc), {
    expected: `The reply to ${show(found.question)} quotes a passage of ${filename}.`,
    rule: "quote",
    example: "Quote the passage that answers the question.",
  });
}

export function expectDocumentNamed(found: Research, filename: string): void {
  expectInReply(found, (text) => text.includes(filename), {
    expected: `The reply to ${show(found.question)} names its source, ${filename}.`,
    rule: "name the document",
    example: "Give the name of the document that you used.",
  });
}

/** From step 8 on. */
export function keepsDocsSearch(stepId: string): Check {
  return {
    id: "keeps-docs-search",
    title: "how-to questions are still answered from the docs",
    hints: [
      "Step 3's Technical has no search_docs. Which agents does this step's run use?",
      "Build Triage as your step 7 does, with a handoff to the Technical that has the tool.",
    ],
    async run(world) {
      const [{ question, filename }] = HOW_TOS;
      const found = await research(world, await Desk.open(world, stepId), question);
      expectQuote(found, filename);
      expectDocumentNamed(found, filename);
    },
  };
}
