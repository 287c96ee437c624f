// Marks on lines: where a check failed, and where a TODO waits.
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { diffLines } from "diff";
import type { FailedLine } from "../shell/verdicts.ts";

export const setFailedLines = StateEffect.define<FailedLine[]>();

const MAX_CHANGED_LINES = 2_000;

/** Each mark is held by the start of its line's text, so it follows that text through edits. */
export const failedLines = StateField.define<{ at: number; title: string }[]>({
  create: () => [],
  update(marks, { changes, effects, newDoc }) {
    const lines: FailedLine[] | undefined = effects.find((one) => one.is(setFailedLines))?.value;
    if (!lines) return marks.map(({ at, title }) => ({ at: changes.mapPos(at, 1), title }));
    return lines
      .filter(({ line }) => line <= newDoc.lines)
      .map(({ line, title }) => ({ at: textStartOf(newDoc, line), title }));
  },
  provide: (field) =>
    EditorView.decorations.compute([field], (state) => {
      const titles = new Map<number, string>();
      for (const { at, title } of state.field(field).toReversed())
        titles.set(state.doc.lineAt(at).from, title);
      const ranges = [...titles].map(([from, title]) =>
        Decoration.line({ class: "failed-line", attributes: { "data-check": title } }).range(from),
      );
      return Decoration.set(ranges, true);
    }),
});

export function textStartOf(doc: Text, line: number): number {
  const { from, text } = doc.line(Math.max(1, Math.min(Math.trunc(line), doc.lines)));
  return from + text.length - text.trimStart().length;
}

/** A verdict counts the lines of the saved file. This gives that line's number in the edited text. */
export function lineAfterEdits(line: number, saved: string, edited: string): number {
  let [before, after] = [1, 1];
  const parts = diffLines(saved, edited, { maxEditLength: MAX_CHANGED_LINES }) ?? [];
  for (const { added, removed, count } of parts) {
    if (!added && line < before + count) return removed ? after : after + line - before;
    if (!added) before += count;
    if (!removed) after += count;
  }
  return line;
}

const todoMatcher = new MatchDecorator({
  regexp: /\bTODO\b/g,
  decoration: Decoration.mark({ class: "todo" }),
});

export const todos = ViewPlugin.define(
  (view) => ({
    marks: todoMatcher.createDeco(view),
    update(update) {
      this.marks = todoMatcher.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);
