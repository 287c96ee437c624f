// Type errors and hover, from the server's type checker.
import { type Diagnostic, linter } from "@codemirror/lint";
import { type Extension, StateEffect, type Text } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import type { Position } from "../../../services/type-check/answers.ts";
import { MAX_FILE_CHARS } from "../../limits.ts";
import type { InputOf } from "../../protocol.ts";
import { Markdown } from "../lesson/markdown.tsx";
import { ask } from "../shell/connection.ts";

const LINT_AFTER_MS = 350;

/** Says that another file has changed, and so may the errors of this one. */
export const filesChanged = StateEffect.define<null>();

export function languageSupport(path: string): Extension {
  return [
    linter(
      (view) =>
        quietly(view.state.doc, () => diagnose(path, view.state.doc)).then((found) => found ?? []),
      {
        delay: LINT_AFTER_MS,
        needsRefresh: ({ transactions }) =>
          transactions.some(({ effects }) => effects.some((effect) => effect.is(filesChanged))),
      },
    ),
    hoverTooltip(({ state }, offset) => quietly(state.doc, () => hover(path, state.doc, offset))),
  ];
}

/** Without the server there is no help with types, and the banner has said why. */
export async function quietly<Result>(
  doc: Text,
  work: () => Promise<Result | null>,
): Promise<Result | null> {
  return doc.length > MAX_FILE_CHARS ? null : work().catch(() => null);
}

async function diagnose(path: string, doc: Text): Promise<Diagnostic[]> {
  const problems = await ask("typeErrors", { path, text: String(doc) });
  return problems.map(({ range, message }) => ({
    from: offsetOf(doc, range.start),
    to: offsetOf(doc, range.end),
    severity: "error",
    message,
  }));
}

async function hover(path: string, doc: Text, offset: number): Promise<Tooltip | null> {
  const found = await ask("hover", placeOf(path, doc, offset));
  if (!found?.markdown) return null;
  const [pos, end] = found.range
    ? [found.range.start, found.range.end].map((at) => offsetOf(doc, at))
    : [];
  return { pos: pos ?? offset, end, create: () => ({ dom: documentation(found.markdown) }) };
}

export function documentation(markdown: string): HTMLElement {
  const dom = Object.assign(document.createElement("div"), { className: "documentation" });
  render(<Markdown text={markdown} />, dom);
  return dom;
}

export function placeOf(path: string, doc: Text, offset: number): InputOf<"hover"> {
  const { number, from } = doc.lineAt(offset);
  return { path, text: String(doc), line: number - 1, column: offset - from };
}

export function offsetOf(doc: Text, { line, character }: Position): number {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(from + character, to);
}
