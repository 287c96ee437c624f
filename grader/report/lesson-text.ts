// A part of a lesson, for a terminal.
import type { Token } from "markdown-it";
import wrapAnsi from "wrap-ansi";
import { isAnswer, isOutput } from "../course/lesson/examples.ts";
import { blocksOf } from "../course/lesson/syntax.ts";
import { plainText } from "../runner/processes/output-log.ts";
import { hang, indent, paint, WIDTH } from "./text.ts";

/** Which of a lesson's folded parts are shown. */
export interface Unfolded {
  answers?: boolean;
  details?: boolean;
}

export function renderLesson(tokens: Token[], unfolded: Unfolded = {}, margin = 2): string {
  return blocksOf(tokens)
    .map(([token, ...rest]) => renderBlock(token, rest.slice(0, -1), unfolded, margin))
    .filter(Boolean)
    .join("\n\n");
}

function renderBlock(token: Token, inner: Token[], unfolded: Unfolded, margin: number): string {
  switch (token.type) {
    case "heading_open":
      return indent(margin, paint.bold.underline(renderInline(inner)));
    case "paragraph_open":
      return indent(margin, renderInline(inner));
    case "fence":
    case "code_block":
      return renderCode(token, margin);
    case "bullet_list_open":
    case "ordered_list_open":
      return renderList(token, inner, unfolded, margin);
    case "table_open":
      return renderTable(inner, margin);
    case "fold_open":
      return renderFold(token, inner, unfolded, margin);
    default:
      return renderLesson(inner, unfolded, margin + 2);
  }
}

function renderInline(tokens: Token[]): string {
  let isStrong = false;
  const parts = tokens
    .flatMap(({ children }) => children ?? [])
    .map(({ type, content }) => {
      if (type.startsWith("strong_")) isStrong = type === "strong_open";
      if (type.endsWith("break")) return type === "softbreak" ? " " : "\n";
      const text = plainText(content);
      // Without colours, only its backticks set code apart.
      if (type === "code_inline") return paint.level > 0 ? paint.cyan(text) : `\`${text}\``;
      return isStrong ? paint.bold(text) : text;
    });
  return parts.join("");
}

function renderCode(token: Token, margin: number): string {
  if (token.info === "mermaid") {
    return paint.dim(indent(margin, "(The README and the browser show a diagram here.)"));
  }
  const lines = plainText(token.content).trimEnd().split("\n");
  const code = lines
    .flatMap((line) => wrapCode(line, WIDTH - margin - 2))
    .map((line) => `${" ".repeat(margin)}${paint.dim("│")} ${line}`.trimEnd());
  return [...(isOutput(token) ? [paint.dim(indent(margin, "It prints:"))] : []), ...code].join(
    "\n",
  );
}

/** A line that is too long continues to the right of where it began. */
function wrapCode(line: string, width: number): string[] {
  if (line.length <= width) return [line];
  const lead = " ".repeat(Math.min(line.length - line.trimStart().length, width / 2));
  const parts = wrapAnsi(line, width - lead.length - 4, { hard: true }).split("\n");
  return parts.map((part, index) => lead + (index ? "    " : "") + part);
}

function renderList(list: Token, inner: Token[], unfolded: Unfolded, margin: number): string {
  const first = Number(list.attrGet("start") ?? 1);
  const items = blocksOf(inner).map(([, ...item], index) => {
    const mark = list.tag === "ol" ? `${first + index}. ` : "- ";
    const text = renderLesson(item.slice(0, -1), unfolded, margin + mark.length);
    return " ".repeat(margin) + mark + text.slice(margin + mark.length);
  });
  return items.join("\n");
}

/** A row is a line, since a table of sentences is wider than a terminal. */
function renderTable(inner: Token[], margin: number): string {
  const rows = blocksOf(inner.filter(({ tag }) => tag !== "thead" && tag !== "tbody"));
  const lines = rows.map((row, index) => {
    const cells = row.filter(({ type }) => type === "inline").map((cell) => renderInline([cell]));
    const text = cells.join(paint.dim(" | "));
    return hang(`${" ".repeat(margin)}${index ? "- " : "  "}`, index ? text : paint.bold(text));
  });
  return lines.join("\n");
}

function renderFold(fold: Token, inner: Token[], unfolded: Unfolded, margin: number): string {
  const title = plainText(fold.content);
  const [isOpen, key] = isAnswer(fold) ? [unfolded.answers, "a"] : [unfolded.details, "d"];
  if (!isOpen) return indent(margin, `▸ ${title} ${paint.dim(`(press ${key})`)}`);
  return `${indent(margin, `▾ ${title}`)}\n\n${renderLesson(inner, unfolded, margin + 2)}`;
}
