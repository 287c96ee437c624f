// Type errors, hover and completions, from the server's type checker.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
} from "@codemirror/autocomplete";
import { type Diagnostic, linter } from "@codemirror/lint";
import { type Extension, StateEffect, type Text } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import type {
  CompletionDetails,
  Completion as Offer,
  Position,
} from "../../../services/type-check/answers.ts";
import { MAX_FILE_CHARS } from "../../limits.ts";
import type { InputOf } from "../../protocol.ts";
import { Markdown } from "../lesson/markdown.tsx";
import { ask } from "../shell/connection.ts";

const LINT_AFTER_MS = 350;
/** CodeMirror's names for the language server's kinds of completion. */
const KINDS: Record<number, string> = {
  2: "method",
  3: "function",
  5: "property",
  6: "variable",
  7: "class",
  8: "interface",
  10: "property",
  14: "keyword",
  21: "constant",
};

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
    autocompletion({
      override: [(context) => quietly(context.state.doc, () => complete(path, context))],
      icons: false,
    }),
  ];
}

/** Without the server there is no help with types, and the banner has said why. */
async function quietly<Result>(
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

async function complete(
  path: string,
  context: CompletionContext,
): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const word = context.matchBefore(/[\w$]*/);
  if (!word || !(explicit || word.text || context.matchBefore(/\./))) return null;
  const place = placeOf(path, state.doc, pos);
  const offers = await ask("completions", place);
  const ranks = [...new Set(offers.map(({ sortText }) => sortText))].sort();
  const options = offers.map((offer): Completion => {
    const { label, source } = offer;
    let details: Promise<CompletionDetails | null | undefined> | undefined;
    const detailsOf = (): NonNullable<typeof details> => {
      details ??= ask("completionDetails", { ...place, label, source }).catch(() => null);
      return details;
    };
    return {
      label,
      detail: source,
      type: KINDS[offer.kind ?? 0],
      boost: Math.max(-99, -10 * ranks.indexOf(offer.sortText)),
      info: () =>
        detailsOf().then((found) => (found?.markdown ? documentation(found.markdown) : null)),
      apply(view, _, from, to) {
        view.dispatch(
          insertCompletionText(view.state, offer.text, startOf(offer, state.doc, from), to),
        );
        if (source)
          void detailsOf().then((found) => addImport(view, state.doc, found?.edits ?? []));
      },
    };
  });
  return { from: word.from, options, validFor: /^[\w$]*$/ };
}

function startOf({ start }: Offer, doc: Text, wordStart: number): number {
  return start ? offsetOf(doc, start) : wordStart;
}

/** The edits were worked out on `asked`. They still fit as long as nothing before them has changed. */
function addImport(view: EditorView, asked: Text, edits: CompletionDetails["edits"]): void {
  const changes = edits.map(({ range, newText }) => ({
    from: offsetOf(asked, range.start),
    to: offsetOf(asked, range.end),
    insert: newText,
  }));
  const end = Math.max(0, ...changes.map(({ to }) => to));
  if (view.state.sliceDoc(0, end) === asked.sliceString(0, end)) view.dispatch({ changes });
}

function documentation(markdown: string): HTMLElement {
  const dom = Object.assign(document.createElement("div"), { className: "documentation" });
  render(<Markdown text={markdown} />, dom);
  return dom;
}

function placeOf(path: string, doc: Text, offset: number): InputOf<"hover"> {
  const { number, from } = doc.lineAt(offset);
  return { path, text: String(doc), line: number - 1, column: offset - from };
}

function offsetOf(doc: Text, { line, character }: Position): number {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(from + character, to);
}
