// What an answer from the docs must hold, and whose fault it is when it does not.
import {
  CheckFailure,
  holds,
  type ProductDoc,
  type Research,
  readProductDocs,
  SEARCH_FILE,
  SEARCH_TOOL,
  show,
} from "../../kit/index.ts";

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

/** The fake found no request to do something. `example` is one way to tell it. */
export function notAskedFor(
  expected: string,
  { call, answer }: Research,
  { rule, example }: { rule: string; example: string },
): CheckFailure {
  return new CheckFailure({
    expected,
    happened: `The fake model did not recognise a request to ${rule} in the researcher's instructions, so it said ${show(answer)}.`,
    file: SEARCH_FILE,
    advice: `It knows only the common ways to ask. Add the rule, or put it more plainly, for example: "${example}"`,
    mark: { call, note: `saw no request to ${rule}` },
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
  const { reply, search } = found.call.decision ?? {};
  if (reply?.type === "text" && reply.cites?.length)
    throw notAskedFor(wording.expected, found, wording);
  throw new CheckFailure({
    expected: wording.expected,
    happened: `The researcher's search for ${show(search?.query)} found nothing that answers it.`,
    file: SEARCH_FILE,
    advice:
      "Is it given the question and nothing else, and does it search the store in DOCS_VECTOR_STORE_ID?",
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
