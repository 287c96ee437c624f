import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

const LINES_AROUND = 4;
const MAX_BLOCK_LINES = 80;

interface ListingProps {
  path: string;
  text: string;
  /** The first and last line of each passage to mark. */
  marked?: [number, number][];
  /** Shows only the lines around this one, and around the block that it opens. */
  around?: number;
}

export function Listing({ path, text, marked = [], around }: ListingProps): VNode {
  const all = text.trimEnd().split(/\r?\n/);
  const [from, to] =
    around === undefined
      ? [1, all.length]
      : [around - LINES_AROUND, endOfBlock(all, around) + LINES_AROUND];
  const lines = all
    .map((line, index) => ({ line, number: index + 1 }))
    .filter(({ number }) => number >= from && number <= to);
  return (
    <figure class="listing">
      <figcaption class="quiet">{around ? `${path}:${around}` : path}</figcaption>
      <code>
        {lines.map(({ line, number }) => {
          const Line = marked.some(([first, last]) => number >= first && number <= last)
            ? "mark"
            : "span";
          return (
            <Line key={number} data-line={number}>
              <span>{line}</span>
            </Line>
          );
        })}
      </code>
    </figure>
  );
}

/** A check may point to `tool({`, and the bug is then somewhere in the lines that are indented below. */
function endOfBlock(lines: string[], start: number): number {
  const indentOf = (line = ""): number => line.search(/\S/);
  const margin = indentOf(lines[start - 1]);
  const below = lines.slice(start, start + MAX_BLOCK_LINES);
  // A line such as "}) {" closes the parameters and opens the body.
  const isInside = (line: string): boolean =>
    indentOf(line) < 0 || indentOf(line) > margin || /^\s*[})\]].*[{([]\s*$/.test(line);
  const length = below.findIndex((line) => !isInside(line));
  return start + (length < 0 ? below.length : length);
}

/** Draws its contents only once it is opened: a class has more code than a page can hold at once. */
export function LazyFold(props: { summary: ComponentChildren; draw(): ComponentChildren }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.draw()}
    </details>
  );
}

/** The line that a check points to, or the whole file where it points to no line. */
export function CodeAt({ path, text, line }: { path: string; text: string; line?: number }): VNode {
  const marked: [number, number][] = line ? [[line, line]] : [];
  return (
    <>
      {line && <Listing path={path} text={text} marked={marked} around={line} />}
      <LazyFold
        summary={`All of ${path}`}
        draw={() => <Listing path={path} text={text} marked={marked} />}
      />
    </>
  );
}
