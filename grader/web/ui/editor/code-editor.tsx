import { diff } from "@codemirror/merge";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { link, session } from "../shell/connection.ts";
import type { FailedLine } from "../shell/verdicts.ts";
import { forEditing } from "./extensions.ts";
import type { FileBuffer } from "./file-buffer.ts";
import { filesChanged } from "./language.tsx";
import { lineAfterEdits, setFailedLines, textStartOf } from "./marks.ts";

/** On a change that was not typed here. */
const fromOutside = Annotation.define<true>();

interface EditorProps {
  buffer: FileBuffer;
  failures: FailedLine[];
  /** A new object goes to its line again. Without a line, it only takes the focus. */
  goTo?: { at?: number };
}

export function CodeEditor({ buffer, failures, goTo }: EditorProps): VNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  useLayoutEffect(() => {
    const view = new EditorView({
      parent: parent.current as Element,
      state: buffer.editorState ?? stateOf(buffer),
    });
    editor.current = view;
    view.dispatch({
      effects: EditorView.scrollIntoView(view.state.selection.main, { y: "center" }),
    });
    const stop = effect(() => follow(view, buffer.text.value));
    return () => {
      stop();
      buffer.editorState = view.state;
      view.destroy();
    };
  }, []);
  const shownLine = (line: number): number =>
    lineAfterEdits(line, buffer.disk.peek()?.text ?? "", buffer.text.peek());
  useEffect(() => {
    const lines = failures.map(({ line, title }) => ({ line: shownLine(line), title }));
    editor.current?.dispatch({ effects: setFailedLines.of(lines) });
  }, [failures]);
  useEffect(
    () => editor.current?.dispatch({ effects: filesChanged.of(null) }),
    [session.value?.revision, link.value],
  );
  useEffect(() => {
    const view = editor.current;
    if (!view || !goTo) return;
    view.focus();
    if (!goTo.at) return;
    const anchor = textStartOf(view.state.doc, shownLine(goTo.at));
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }, [goTo]);
  return <div class="code" ref={parent} />;
}

/** The line of the cursor in the editor that is shown. */
export function cursorLine(): number {
  const dom = document.querySelector<HTMLElement>(".code .cm-editor");
  const state = dom && EditorView.findFromDOM(dom)?.state;
  return state?.doc.lineAt(state.selection.main.head).number ?? 1;
}

function stateOf(buffer: FileBuffer): EditorState {
  const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    const isTyped = docChanged && !transactions.some((one) => one.annotation(fromOutside));
    if (isTyped) buffer.edit(String(state.doc));
  });
  return EditorState.create({
    doc: buffer.text.peek(),
    extensions: [forEditing(buffer.path), listener],
  });
}

/** Changes only what differs, so that the cursor stays where it is. */
function follow(view: EditorView, text: string): void {
  const shown = String(view.state.doc);
  if (shown === text) return;
  const changes = diff(shown, text, { scanLimit: 500 }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: text.slice(fromB, toB),
  }));
  view.dispatch({ changes, annotations: fromOutside.of(true) });
}
