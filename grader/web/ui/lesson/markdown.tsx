import type { Token } from "markdown-it";
import { type ComponentChild, h, type VNode } from "preact";
import { useMemo } from "preact/hooks";
import { stepOfPath } from "../../../course/course.ts";
import { tokensOf } from "../../../course/lesson/syntax.ts";
import { Graph } from "../design/graph.tsx";
import { hrefOfFile } from "../shell/route.ts";
import { parseFlowchart } from "./flowchart.ts";
import { CodeBlock } from "./highlight.tsx";
import { linkTarget } from "./links.ts";

interface MarkdownProps {
  text: string;
  /** Its file's path in the project, which its links start from. */
  from?: string;
  /** The paths, one a line, of the files that it may name. Such a name opens the file. */
  files?: string;
}

export function Markdown({ text, from = "", files = "" }: MarkdownProps): VNode {
  return useMemo(
    () => <div class="prose">{elementsOf(tokensOf(text), { from, files })}</div>,
    [text, from, files],
  );
}

export interface Setting extends Required<Omit<MarkdownProps, "text">> {
  /** What to show for a block of code. Undefined leaves it a plain one. */
  fence?(token: Token): ComponentChild;
}

/** One line of Markdown, such as a heading's text. */
export function inlineElementsOf(text: string): ComponentChild[] {
  const inline = tokensOf(`# ${text}`).filter(({ type }) => type === "inline");
  return elementsOf(inline, { from: "", files: "" });
}

/** Builds elements from the parser's tokens, so nothing in the text can become markup. */
export function elementsOf(tokens: Token[], setting: Setting): ComponentChild[] {
  const top: ComponentChild[] = [];
  const open: { token: Token; index: number; children: ComponentChild[] }[] = [];
  const add = (child: ComponentChild): unknown => (open.at(-1)?.children ?? top).push(child);
  for (const [index, token] of tokens.entries()) {
    const isInLink = open.some((outer) => outer.token.tag === "a");
    if (token.nesting === 1) open.push({ token, index, children: [] });
    else if (token.nesting === 0)
      add(leafOf(token, isInLink ? { ...setting, files: "" } : setting));
    else {
      const done = open.pop();
      if (done)
        add(elementOf(done.token, done.children, tokens[done.index + 1]?.content ?? "", setting));
    }
  }
  return top;
}

function elementOf(
  token: Token,
  children: ComponentChild[],
  text: string,
  { from }: Setting,
): ComponentChild {
  if (token.hidden) return children;
  if (token.tag === "a") {
    const href = linkTarget(String(token.attrGet("href")), from);
    const outside = href?.startsWith("http") && { target: "_blank", rel: "noreferrer" };
    return href ? h("a", { href, ...outside }, children) : children;
  }
  if (token.type === "fold_open") {
    return (
      <details class="folded">
        <summary>{token.content}</summary>
        <div class="flow">{children}</div>
      </details>
    );
  }
  if (token.tag === "table")
    return h("div", { class: "wide", tabIndex: 0 }, h("table", null, children));
  const slug = text
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
  const id = token.type === "heading_open" && from.startsWith("docs/") ? slug : undefined;
  return h(token.tag, { id, start: token.attrGet("start") ?? undefined }, children);
}

function leafOf(token: Token, setting: Setting): ComponentChild {
  const { type, content, children, info } = token;
  if (type === "comment") return null;
  if (type === "image") return pictureOf(token);
  if (type === "inline") return elementsOf(children ?? [], setting);
  if (type === "softbreak") return " ";
  if (type === "hardbreak" || type === "hr") return h(type === "hr" ? "hr" : "br", null);
  if (type === "code_inline") return inlineCode(content, setting);
  if (type !== "fence" && type !== "code_block") return content;
  const diagram = info === "mermaid" && parseFlowchart(content);
  if (diagram) return h("figure", null, <Graph {...diagram} />);
  const own = setting.fence?.(token);
  return own === undefined ? <CodeBlock code={content} language={info.split(" ")[0] ?? ""} /> : own;
}

/** The server puts a file's own pictures into its text. Any other would be fetched, so is left out. */
function pictureOf(token: Token): ComponentChild {
  const src = String(token.attrGet("src"));
  return src.startsWith("data:image/") ? <img src={src} alt={token.content} /> : token.content;
}

function inlineCode(text: string, { files }: Setting): VNode {
  const path = files.split("\n").find((file) => file.endsWith(`/${text}`));
  const step = path && stepOfPath(path);
  const code = <code>{text}</code>;
  return step ? <a href={hrefOfFile(step, path)}>{code}</a> : code;
}
