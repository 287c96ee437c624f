import { typescriptLanguage } from "@codemirror/lang-javascript";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import type { ComponentChild } from "preact";

/** The same classes in a lesson and in the editor. lesson.css has their colours. */
export const highlighter = tagHighlighter([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: [tags.string, tags.regexp], class: "code-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "code-value" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "code-call" },
  { tag: [tags.typeName, tags.className], class: "code-type" },
  { tag: tags.comment, class: "code-comment" },
]);

export function highlighted(code: string, language: string): ComponentChild[] {
  if (!/^(ts|typescript|tsx|js|javascript|jsonc?)$/.test(language)) return [code];
  const parts: ComponentChild[] = [];
  highlightCode(
    code,
    typescriptLanguage.parser.parse(code),
    highlighter,
    (text, names) => parts.push(names ? <span class={names}>{text}</span> : text),
    () => parts.push("\n"),
  );
  return parts;
}
