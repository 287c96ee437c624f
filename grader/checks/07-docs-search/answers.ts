// What an answer from the docs must hold, and whose fault it is when it does not.
import {
  CheckFailure,
  holds,
  noteUnchecked,
  type Research,
  type Rule,
  readProductDocs,
  SEARCH_FILE,
  SEARCH_TOOL,
  show,
  type World,
} from "../../toolbox/index.ts";

/** So many words in a row are a quotation, and no accident. */
const QUOTED_WORDS = 8;

/** The researcher had it right, and the customer did not get it. */
export function lostOnTheWay(expected: string, { answer, reply }: Research): CheckFailure {
  return new CheckFailure({
    expected,
    happened: `The researcher said ${show(answer)}, but the reply was ${show(reply)}.`,
    file: SEARCH_FILE,
    advice: `Does ${SEARCH_TOOL} return the researcher's whole answer?`,
  });
}

const RULES: Record<Rule, { order: string; example: string }> = {
  quote: { order: "quote the docs", example: "Quote the passage that answers the question." },
  name: { order: "name the document", example: "Give the name of the document that you used." },
  admit: {
    order: "admit when the docs have no answer",
    example: "If the docs do not cover the question, say so.",
  },
};

/** Every sentence of the researcher's prompt was understood, and none gives the rule. */
export function notAskedFor(
  expected: string,
  { call, answer }: Research,
  rule: Rule,
): CheckFailure {
  const { order, example } = RULES[rule];
  return new CheckFailure({
    expected,
    happened: `The researcher's instructions do not ask it to ${order}, so it said ${show(answer)}.`,
    file: SEARCH_FILE,
    advice: `Only the researcher sees the passages, so the rule goes in its instructions. For example: "${example}"`,
    mark: { call, note: `not asked to ${order}` },
  });
}

export function noteIfUnsure(world: World, { rules }: Research, rule: Rule): void {
  if (rules[rule] !== "unsure") return;
  noteUnchecked(
    world,
    `whether the researcher's instructions ask it to ${RULES[rule].order}. The grader could not tell from your wording, so it let the check pass.`,
    "Ask a question in `pnpm lab chat --step 7 --local`, and read the answer.",
  );
}

export function quotes(text: string, filename: string): boolean {
  const doc = readProductDocs().find((known) => known.filename === filename);
  const words = doc?.text.split(/\s+/) ?? [];
  return words
    .slice(QUOTED_WORDS - 1)
    .some((_, start) => holds(text, words.slice(start, start + QUOTED_WORDS).join(" ")));
}

/** Fails unless `has` is true of the reply, and blames the part that left it out. */
export function expectInReply(
  found: Research,
  has: (text: string) => boolean,
  { expected, rule }: { expected: string; rule: Rule },
): void {
  if (has(found.reply)) return;
  if (has(found.answer)) throw lostOnTheWay(expected, found);
  const { reply, search } = found.call.decision ?? {};
  if (reply?.type === "text" && reply.cites?.length) {
    throw found.rules[rule] === "wrong"
      ? notAskedFor(expected, found, rule)
      : lostOnTheWay(expected, found);
  }
  throw new CheckFailure({
    expected,
    happened: `The researcher's search for ${show(search?.query)} found nothing that answers it.`,
    file: SEARCH_FILE,
    advice:
      "Is it given the whole question, and does it search all of the store in DOCS_VECTOR_STORE_ID?",
  });
}
