// Marks on lines: where a check failed, and where a TODO waits.
import { StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  MatchDecorator,
  ViewPlugin,
} from "@codemirror/view";
import type { FailedLine } from "../shell/verdicts.ts";

export const setFailedLines = StateEffect.define<FailedLine[]>();

export const failedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const lines = effects.find((effect) => effect.is(setFailedLines))?.value as
      | FailedLine[]
      | undefined;
    if (!lines) return marks.map(changes);
    const ranges = lines
      .filter(
        ({ line }, index) =>
          line <= newDoc.lines && lines.findIndex((first) => first.line === line) === index,
      )
      .map(({ line, title }) =>
        Decoration.line({ class: "failed-line", attributes: { "data-check": title } }).range(
          newDoc.line(line).from,
        ),
      );
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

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
