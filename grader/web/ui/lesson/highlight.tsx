import { typescriptLanguage } from "@codemirror/lang-javascript";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import type { ComponentChild, VNode } from "preact";

/** The same classes in a lesson and in the editor. lesson.css has their colours. */
export const highlighter = tagHighlighter([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: [tags.string, tags.regexp], class: "code-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "code-value" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "code-call" },
  { tag: [tags.typeName, tags.className], class: "code-type" },
  { tag: tags.comment, class: "code-comment" },
]);

export function CodeBlock({ code, language }: { code: string; language: string }): VNode {
  return (
    <pre>
      <code>{highlighted(code.trimEnd(), language)}</code>
    </pre>
  );
}

/** A line that is too long wraps, and goes on a little to the right of where it began. */
function highlighted(code: string, language: string): VNode[] {
  const texts = code.split("\n");
  const lines = /^(ts|typescript|tsx|js|javascript|jsonc?)$/.test(language)
    ? colouredLines(code)
    : texts;
  return texts.map((text, index) => (
    <span
      key={index}
      class="line"
      style={{ "--hang": `${text.length - text.trimStart().length + 2}ch` }}
    >
      {lines[index]}
      {"\n"}
    </span>
  ));
}

function colouredLines(code: string): ComponentChild[][] {
  const lines: ComponentChild[][] = [[]];
  highlightCode(
    code,
    typescriptLanguage.parser.parse(code),
    highlighter,
    (text, names) => lines.at(-1)?.push(names ? <span class={names}>{text}</span> : text),
    () => lines.push([]),
  );
  return lines;
}
