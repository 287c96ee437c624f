// Takes the place of gpt-tokenizer's patterns, which cut text into words, in the child's bundle.
// They list all of Unicode's letters and are slow to compile, so English gets a short equivalent.

type Patterns = typeof import("gpt-tokenizer/encodingParams/constants");

/** ASCII, with dashes, curly quotes, bullets and the ellipsis. */
const PLAIN_ENGLISH = /^[\0-\x7f\u2010-\u2027]*$/;
const LEAD = String.raw`[^\r\nA-Za-z0-9]?`;
const CONTRACTION = "(?:'(?:[sSdDmMtT]|[lL][lL]|[vVrR][eE]))?";
const O200K_FOR_ENGLISH = new RegExp(
  [
    `${LEAD}[A-Z]*[a-z]+${CONTRACTION}`,
    `${LEAD}[A-Z]+[a-z]*${CONTRACTION}`,
    String.raw`\d{1,3}| ?[^\sA-Za-z0-9]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+`,
  ].join("|"),
  "g",
);

/** As much of a RegExp as the tokenizer uses. */
function onDemand(name: keyof Patterns, forEnglish?: RegExp): object {
  const patternFor = (text: string): RegExp =>
    forEnglish && PLAIN_ENGLISH.test(text)
      ? forEnglish
      : (require("gpt-tokenizer/encodingParams/constants") as Patterns)[name];
  return {
    global: true,
    flags: "g",
    [Symbol.match]: (text: string) => text.match(patternFor(text)),
    [Symbol.matchAll]: (text: string) => text.matchAll(patternFor(text)),
  };
}

export const R50K_TOKEN_SPLIT_REGEX = onDemand("R50K_TOKEN_SPLIT_REGEX");
export const CL100K_TOKEN_SPLIT_REGEX = onDemand("CL100K_TOKEN_SPLIT_REGEX");
export const O200K_TOKEN_SPLIT_REGEX = onDemand("O200K_TOKEN_SPLIT_REGEX", O200K_FOR_ENGLISH);
