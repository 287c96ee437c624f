// Enter suggests an indentation, which gives way to whatever is typed. No other key adds any text.
import { getIndentation, IndentContext, indentString, syntaxTree } from "@codemirror/language";
import {
  EditorState,
  type Extension,
  type StateCommand,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";

/** White space in these is content. */
const VERBATIM = ["TemplateString", "String", "BlockComment"];

interface Span {
  from: number;
  to: number;
}

const suggest = StateEffect.define<Span>();

/** The spaces that Enter has put before the cursor, until the next edit or move. */
const suggestion = StateField.define<Span | undefined>({
  create: () => undefined,
  update: (span, { effects, docChanged, selection }) =>
    effects.find((effect) => effect.is(suggest))?.value ??
    (docChanged || selection ? undefined : span),
});

export const newLine: StateCommand = ({ state, dispatch }) => {
  const { from, to } = state.field(suggestion) ?? state.selection.main;
  const hasOwn = /[ \t]/.test(state.sliceDoc(to, to + 1));
  const spaces = hasOwn ? "" : indentationAfter(state, from);
  const anchor = from + 1 + spaces.length;
  dispatch(
    state.update({
      changes: { from, to, insert: `\n${spaces}` },
      selection: { anchor },
      effects: spaces ? suggest.of({ from: from + 1, to: anchor }) : [],
      scrollIntoView: true,
      userEvent: "input",
    }),
  );
  return true;
};

export const suggestedIndentation: Extension = [
  suggestion,
  EditorState.transactionFilter.of((transaction) => {
    const span = transaction.startState.field(suggestion);
    const isInput = transaction.isUserEvent("input.type") || transaction.isUserEvent("input.paste");
    const insert = span && isInput ? replacementOf(span, transaction) : undefined;
    if (!span || insert === undefined) return transaction;
    return [transaction, { changes: { ...span, insert }, sequential: true }];
  }),
];

function indentationAfter(state: EditorState, at: number): string {
  const node = syntaxTree(state).resolveInner(at, -1);
  const isOpen = node.to > at || Boolean(node.lastChild?.type.isError);
  if (VERBATIM.includes(node.name) && isOpen) return "";
  const columns = getIndentation(new IndentContext(state, { simulateBreak: at }), at);
  return indentString(state, columns ?? 0);
}

/** Text that brings its own indentation needs none, and a closing bracket lines up with its partner. */
function replacementOf({ from, to }: Span, transaction: Transaction): string | undefined {
  const first = transaction.newDoc.sliceString(to, to + 1);
  if (!transaction.docChanged || transaction.changes.mapPos(to, -1) !== to) return undefined;
  if (/\s/.test(first)) return "";
  if (!/[)\]}]/.test(first)) return undefined;
  return indentString(transaction.state, getIndentation(transaction.state, from) ?? 0);
}
