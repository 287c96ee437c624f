import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { highlighter } from "../lesson/highlight.tsx";
import { completion } from "./completion.ts";
import { newLine, suggestedIndentation } from "./indentation.ts";
import { languageSupport } from "./language.tsx";
import { failedLines, todos } from "./marks.ts";

export function forReading(path: string, label: string): Extension {
  return [...display(path, label), EditorState.readOnly.of(true)];
}

export function forEditing(path: string): Extension {
  return [
    display(path, `Editor: ${path}. Tab indents. To leave, press Escape and then Tab.`),
    history(),
    suggestedIndentation,
    bracketMatching(),
    highlightActiveLineGutter(),
    tooltips({ parent: document.body }),
    failedLines,
    todos,
    /\.m?ts$/.test(path) ? [languageSupport(path), completion(path)] : [],
    keymap.of([
      { key: "Enter", run: newLine, shift: newLine },
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      ...lintKeymap,
      indentWithTab,
    ]),
  ];
}

function display(path: string, label: string): Extension[] {
  return [
    lineNumbers(),
    highlightSpecialChars(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    /\.(m?[jt]s|json)$/.test(path) ? [typescriptLanguage, syntaxHighlighting(highlighter)] : [],
  ];
}
