// Takes the place of `gpt-tokenizer` in the child's bundle, for the fake API and for learners alike.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize } from "node:v8";
import { memoise } from "../../../../fixtures/acme/brain/language/memoise.ts";
import { encodingFrom, VOCABULARY_FILE } from "./vocabulary-index.ts";

const encoding = encodingFrom(deserialize(readFileSync(join(__dirname, VOCABULARY_FILE))));

export * from "gpt-tokenizer/constants";
export * from "gpt-tokenizer/specialTokens";
export default encoding;
export const {
  clearMergeCache,
  createIncrementalCounter,
  decode,
  decodeAsyncGenerator,
  decodeGenerator,
  encode,
  encodeChat,
  encodeChatGenerator,
  encodeGenerator,
  estimateCost,
  isWithinTokenLimit,
  setMergeCacheSize,
  vocabularySize,
} = encoding;

const countPlainText = memoise((text) => encoding.countTokens(text));

/** A history budget counts the same texts on every turn. Options matter only for special tokens. */
export const countTokens: typeof encoding.countTokens = (input, options) =>
  typeof input === "string" && !input.includes("<|")
    ? countPlainText(input)
    : encoding.countTokens(input, options);
