import fc from "fast-check";
import vocabulary from "gpt-tokenizer/bpeRanks/o200k_base";
import original from "gpt-tokenizer/encoding/o200k_base";
import { O200K_TOKEN_SPLIT_REGEX } from "gpt-tokenizer/encodingParams/constants";
import { expect, test } from "vitest";
import { readProductDocs } from "../../fixtures/acme/product-docs.ts";
import * as ours from "../../grader/runner/build/tokenizer/split-patterns.ts";
import {
  encodingFrom,
  indexVocabulary,
} from "../../grader/runner/build/tokenizer/vocabulary-index.ts";

const indexed = encodingFrom(indexVocabulary(vocabulary));
const token = fc.integer({ min: 0, max: vocabulary.length - 1 });

test("the indexed vocabulary encodes and decodes as the library's own does", () => {
  const text = fc.oneof(
    fc.string({ unit: "binary", maxLength: 60 }),
    fc.string({ unit: "grapheme", maxLength: 60 }),
    fc.array(token, { maxLength: 40 }).map((tokens) => original.decode(tokens)),
  );
  const agree = fc.property(text, fc.array(token), (words, tokens) => {
    expect(indexed.encode(words)).toEqual(original.encode(words));
    expect(indexed.decode(tokens)).toBe(original.decode(tokens));
  });
  const examples = readProductDocs().map(({ text }) => [text, original.encode(text)]);
  fc.assert(agree, { seed: 1, numRuns: 500, examples });
  expect(indexed.vocabularySize).toBe(original.vocabularySize);
});

test("the short pattern cuts English as the library's own does", () => {
  const codes = [...Array(128).keys(), ...Array.from({ length: 24 }, (_, at) => 0x2010 + at)];
  const character = fc.constantFrom(...codes.map((code) => String.fromCharCode(code)));
  const common = fc.constantFrom(" ", "\n", "'", "'ll", "'RE", "'ve", "'s", "a", "Z", "12", "/");
  const agree = fc.property(fc.string({ unit: fc.oneof(character, common) }), (text) => {
    expect(text.match(ours.O200K_TOKEN_SPLIT_REGEX)).toEqual(text.match(O200K_TOKEN_SPLIT_REGEX));
  });
  const examples = [
    "Ça coûte 12 345 €",
    "日本語\u00a0x",
    ...readProductDocs().map(({ text }) => text),
  ];
  fc.assert(agree, { seed: 1, numRuns: 3000, examples: examples.map((text) => [text]) });
});
