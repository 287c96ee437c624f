// Markdown, with the two pieces of HTML that lessons use. All other HTML stays text.
import markdownIt, { type MarkdownIt, type StateBlock, type Token } from "markdown-it";

const FOLD = /^\s*<details(?: open)?>\s*(?:<summary>(.*?)<\/summary>)?(.*)<\/details>\s*$/is;

let parser: MarkdownIt | undefined;

/** A comment is a `comment` token. `<details>` is `fold_open`, whose content is its summary. */
export function tokensOf(markdown: string): Token[] {
  if (!parser) {
    parser = markdownIt({ html: false });
    const interrupts = { alt: ["paragraph", "reference", "blockquote"] };
    parser.block.ruler.before("fence", "comment", comment, interrupts);
    parser.block.ruler.before("fence", "fold", fold, interrupts);
  }
  return parser.parse(markdown.replace(/^\uFEFF/, ""), {});
}

/** The lines of a block in its text: the first, and the one after the last. Counted from 0. */
export function linesOf({ map }: Token): [start: number, end: number] {
  return map ?? [0, 0];
}

/** Tokens in groups: each is one outermost block, with all that it holds. */
export function blocksOf(tokens: Token[]): [Token, ...Token[]][] {
  const blocks: [Token, ...Token[]][] = [];
  let depth = 0;
  for (const token of tokens) {
    if (depth === 0) blocks.push([token]);
    else blocks.at(-1)?.push(token);
    depth += token.nesting;
  }
  return blocks;
}

function comment(state: StateBlock, start: number, limit: number, silent: boolean): boolean {
  if (!lineAt(state, start).startsWith("<!--")) return false;
  const end = lineAfter(state, start, limit, (line) => line.includes("-->"));
  const [, content] = /^\s*<!--(.*)-->\s*$/s.exec(textOf(state, start, end)) ?? [];
  if (content === undefined) return false;
  if (silent) return true;
  Object.assign(state.push("comment", "", 0), { content, map: [start, end] });
  state.line = end;
  return true;
}

function fold(state: StateBlock, start: number, limit: number, silent: boolean): boolean {
  if (!/^<details[ >]/i.test(lineAt(state, start))) return false;
  let depth = 0;
  const end = lineAfter(state, start, limit, (line) => {
    depth += Number(/^<details[ >]/i.test(line)) - Number(/<\/details>\s*$/i.test(line));
    return depth === 0;
  });
  const text = textOf(state, start, end);
  const [, summary = "Details", body] = FOLD.exec(text) ?? [];
  if (body === undefined) return false;
  if (silent) return true;

  const open = state.push("fold_open", "details", 1);
  Object.assign(open, { content: summary.replace(/<\/?\w+>/g, ""), map: [start, end] });
  // Blank lines in front keep the numbers of the body's lines as they are in the lesson.
  const linesBefore = start + text.slice(0, text.lastIndexOf(body)).split("\n").length - 1;
  state.md.block.parse("\n".repeat(linesBefore) + body, state.md, state.env, state.tokens);
  state.push("fold_close", "details", -1);
  state.line = end;
  return true;
}

function lineAt(state: StateBlock, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}

function textOf(state: StateBlock, start: number, end: number): string {
  return state.getLines(start, end, state.blkIndent, false);
}

/** The line after the first that fits, or `start` when none does. */
function lineAfter(
  state: StateBlock,
  start: number,
  limit: number,
  fits: (line: string) => boolean,
): number {
  for (let line = start; line < limit; line++) if (fits(lineAt(state, line))) return line + 1;
  return start;
}
