// What the editor does to text, without a browser.
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { ensureSyntaxTree } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { readFiles } from "../../grader/files.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { inFormOf } from "../../grader/web/server/line-endings.ts";
import { newLine, suggestedIndentation } from "../../grader/web/ui/editor/indentation.ts";
import { lineAfterEdits } from "../../grader/web/ui/editor/marks.ts";

/** Only a line's first key meets the suggested indentation, so the rest goes in at once. */
function typed(text: string) {
  let state = EditorState.create({ extensions: [typescriptLanguage, suggestedIndentation] });
  const dispatch = (done) => {
    state = done.state;
  };
  for (const [keys] of text.matchAll(/\n|^.|.+/gm)) {
    if (keys === "\n") {
      ensureSyntaxTree(state, state.doc.length, 10_000);
      newLine({ state: state.update().state, dispatch });
    } else state = state.update(state.replaceSelection(keys), { userEvent: "input.type" }).state;
  }
  return String(state.doc);
}

test("every solution of the eight steps comes out as it was typed", () => {
  const files = [...readFiles(REFERENCE_ROOT)].filter(([path]) => /^0.*\.ts$/.test(path));
  expect(files.length).toBeGreaterThan(15);
  for (const [path, bytes] of files) expect(typed(String(bytes)), path).toBe(String(bytes));
});

test.each([
  "function f() {\n  return `a\nb\n\n   c\n}`;\n}\n",
  "if (a) {\n\tb();\n    c();\n }\n",
  "const a = 10\nconst b = [\n  1,\n]\nf(\n  a,\n)\n",
  "f(() => {\n  /*\nnote\n  */\n});\n",
])("%j comes out as it was typed", (text) => expect(typed(text)).toBe(text));

test("code that is typed with no indentation gets some", () => {
  expect(typed("f({\na: [\n1,\n],\n\nb() {\nc();\n},\n});\nd();")).toBe(
    "f({\n  a: [\n    1,\n  ],\n\n  b() {\n    c();\n  },\n});\nd();",
  );
});

test.each([
  ["a\r\nb\nc\r\n", "new\na\nb\nc\n", "new\r\na\r\nb\nc\r\n"],
  ["a\nb\r\nc\n", "b\nc\nd", "b\r\nc\nd"],
  ["\uFEFFa\rb\r", "a\nc\n", "\uFEFFa\rc\r"],
  ["", "a\n", "a\n"],
])("a save over %j keeps each line's ending", (original, text, saved) => {
  expect(inFormOf(original, text)).toBe(saved);
});

test("a saved line is found again in edited text", () => {
  const lines = [1, 2, 3].map((line) => lineAfterEdits(line, "a\nb\nc\n", "x\ny\na\nB\nc\n"));
  expect(lines).toEqual([3, 4, 5]);
});
