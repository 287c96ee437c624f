import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { countTokens, firstTokens } from "../../fixtures/openai/tokens.ts";

test("ordinary text and JSON are counted exactly", () => {
  const rows = Array.from({ length: 50 }, (_, index) => ({ id: `inv_${index}`, paid: true }));
  const text = `Grüße, 世界! ${JSON.stringify(rows)}`;

  expect(countTokens(text)).toBe(encode(text).length);
});

test("a special token's spelling is plain text", () => {
  expect(countTokens("<|endoftext|>")).toBeGreaterThan(1);
});

test("a very long run is counted at the rate of a short one", () => {
  expect(countTokens("a".repeat(1_280_000))).toBe(encode("a".repeat(1_280)).length * 1_000);
});

test("a text is cut at a token", () => {
  expect(firstTokens("one two three four", 2)).toBe("one two");
  expect(firstTokens("one", 2)).toBe("one");
});
