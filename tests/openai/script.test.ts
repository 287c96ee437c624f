import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readScript } from "../../fixtures/openai/cues/script.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";

const dir = makeTempDir();
afterAll(() => removeDir(dir));

function read(name, content) {
  writeFileSync(join(dir, name), content);
  return readScript(join(dir, name));
}

const YAML = "version: 1\ncues:\n  - when: café\n    turns:\n      - say: See http://x.test\n";
const CUES = [{ when: "café", turns: [{ say: "See http://x.test" }] }];
const JSON_TEXT = JSON.stringify({ version: 1, cues: CUES }, null, "\t");
const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

test.each([
  ["a.yaml", YAML],
  ["b.yaml", YAML.replace("1", '"1"').replaceAll("\n", "\r")],
  ["a.yml", windows(`# Mine\n---\n${YAML}\n\n`)],
  ["a.json", windows(JSON_TEXT)],
  [
    "a.jsonc",
    `// Mine\n${JSON_TEXT.replace("1,", '1, /* the "first" */').replace(/\n}$/, ",\n}")}`,
  ],
])("reads %s as people save it", (name, text) => {
  expect(read(name, text)).toEqual(CUES);
});

// biome-ignore format: a table
test.each([
  [YAML.replace("say", "sya"), "a.yaml:5: cues[0].turns[0].sya: unknown field"],
  [YAML.replace("turns", "turn"), "a.yaml:4: cues[0].turn: unknown field"],
  [YAML.replace("café", "404"), "a.yaml:3: cues[0].when: expected text"],
  [`${YAML}        refuse: No\n`, "a.yaml:5: cues[0].turns[0]: one turn cannot have both say and refuse"],
  [`${YAML}      - error: 200\n`, "a.yaml:6: cues[0].turns[1].error:"],
  [`${YAML}      - call: x\n        args: [1]\n`, "a.yaml:7: cues[0].turns[1].args: expected the arguments by name"],
  [`${YAML}  - when: x\n`, "a.yaml:6: cues[1].turns: expected a list of turns"],
  [`${YAML}\t- say: x\n`, "a.yaml:6: tab characters must not be used"],
  [YAML.replace("1", "2"), "a.yaml:1: version: this release reads version 1, and not 2"],
  [YAML.replace(" 1", "\u00a01"), "version:<no-break space>1"],
  ["", "a.yaml:1: version: missing"],
  ["version: 1\ncues: &all [*all]", "an alias is inside its own anchor"],
  [Buffer.from(YAML, "latin1"), "save it as UTF-8"],
])("a malformed script names its place: %#", (text, words) => {
  expect(() => read("a.yaml", text)).toThrow(words);
});

test("a missing script is named", () => {
  expect(() => readScript(join(dir, "none.yaml"))).toThrow("none.yaml: there is no such file");
});

test("aliases may repeat a turn any number of times, but not multiply without bound", () => {
  const cues = "  - turns: [*turn]\n".repeat(12_000);
  expect(read("a.yaml", `version: 1\ncues:\n  - turns: [&turn { say: Hi }]\n${cues}`)).toHaveLength(
    12_001,
  );

  const levels = Array.from(
    { length: 12 },
    (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
  );
  expect(() => read("a.yaml", `version: 1\na0: &a0 [x]\n${levels.join("\n")}`)).toThrow(
    "aliases repeat too much",
  );
});
