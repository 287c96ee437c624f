import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

const LINES_AROUND = 4;

interface ListingProps {
  path: string;
  text: string;
  /** The first and last line of each passage to mark. */
  marked?: [number, number][];
  /** Shows only the lines around this one. */
  around?: number;
}

export function Listing({ path, text, marked = [], around }: ListingProps): VNode {
  const lines = text
    .trimEnd()
    .split(/\r?\n/)
    .map((line, index) => ({ line, number: index + 1 }))
    .filter(({ number }) => around === undefined || Math.abs(number - around) <= LINES_AROUND);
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
