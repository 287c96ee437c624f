// Completions. One goes into the text only after the learner has chosen it: a list that opens by
// itself has nothing selected, so Enter and Tab do what they do without it.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  currentCompletions,
  insertCompletionText,
  moveCompletionSelection,
  selectedCompletionIndex,
  setSelectedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { EditorState, type Extension, Prec, type Text } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import type { CompletionDetails } from "../../../services/type-check/answers.ts";
import { ask } from "../shell/connection.ts";
import { documentation, offsetOf, placeOf, quietly } from "./language.tsx";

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

interface Option extends Completion {
  /** Whether its list was opened with a key. */
  isAskedFor: boolean;
}

export function completion(path: string): Extension {
  let askedOn: Text | undefined;
  const askForList: Command = (view) => {
    askedOn = view.state.doc;
    return startCompletion(view);
  };
  const source = (context: CompletionContext): Promise<CompletionResult | null> => {
    const { doc } = context.state;
    return quietly(doc, () => complete(path, context, context.explicit && doc === askedOn));
  };
  return [
    autocompletion({ override: [source], icons: false, selectOnOpen: false, defaultKeymap: false }),
    Prec.highest(
      keymap.of([
        { key: "Ctrl-Space", run: askForList },
        { mac: "Alt-i", run: askForList },
        { key: "Escape", run: closeCompletion },
        { key: "ArrowDown", run: moveCompletionSelection(true) },
        { key: "ArrowUp", run: inList(moveCompletionSelection(false)) },
        { key: "PageDown", run: inList(moveCompletionSelection(true, "page")) },
        { key: "PageUp", run: inList(moveCompletionSelection(false, "page")) },
        { key: "Enter", run: acceptCompletion },
        { key: "Tab", run: acceptCompletion },
      ]),
    ),
    // To type on is to decline what was selected.
    EditorState.transactionExtender.of(({ docChanged }) =>
      docChanged ? { effects: setSelectedCompletion(-1) } : null,
    ),
    EditorView.updateListener.of(({ view, state }) => {
      const [first] = currentCompletions(state) as Option[];
      if (first?.isAskedFor && selectedCompletionIndex(state) === null)
        view.dispatch({ effects: setSelectedCompletion(0) });
    }),
  ];
}

function inList(command: Command): Command {
  return (view) => selectedCompletionIndex(view.state) !== null && command(view);
}

async function complete(
  path: string,
  context: CompletionContext,
  isAskedFor: boolean,
): Promise<CompletionResult | null> {
  const { state, pos } = context;
  const word = context.matchBefore(/[\w$]*/);
  const isName = word?.text ? !/^\d/.test(word.text) : context.matchBefore(/\./);
  if (!word || !(isAskedFor || isName)) return null;
  const wordTail = state.sliceDoc(pos, state.doc.lineAt(pos).to).search(/[^\w$]|$/);
  const place = placeOf(path, state.doc, pos);
  const offers = await ask("completions", place);
  const ranks = [...new Set(offers.map(({ sortText }) => sortText))].sort();
  const options = offers.map((offer): Option => {
    const { label, source } = offer;
    let details: Promise<CompletionDetails | null | undefined> | undefined;
    const detailsOf = (): NonNullable<typeof details> => {
      details ??= ask("completionDetails", { ...place, label, source }).catch(() => null);
      return details;
    };
    return {
      label,
      isAskedFor,
      detail: source,
      type: KINDS[offer.kind ?? 0],
      boost: Math.max(-99, -10 * ranks.indexOf(offer.sortText)),
      info: () =>
        detailsOf().then((found) => (found?.markdown ? documentation(found.markdown) : null)),
      apply(view, _, wordStart, cursor) {
        const from = offer.range ? offsetOf(state.doc, offer.range.start) : wordStart;
        const tail = offer.range ? offsetOf(state.doc, offer.range.end) - pos : 0;
        const to = cursor + Math.max(wordTail, tail);
        view.dispatch(insertCompletionText(view.state, offer.text, from, to));
        if (!source) return;
        void detailsOf().then((found) => {
          const isStillThere = view.state.sliceDoc(from, from + offer.text.length) === offer.text;
          if (isStillThere) addImport(view, state.doc, found?.edits ?? []);
        });
      },
    };
  });
  return { from: word.from, options, validFor: /^[\w$]*$/ };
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
