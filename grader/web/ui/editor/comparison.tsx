import { MergeView } from "@codemirror/merge";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { forReading } from "./extensions.ts";

interface Side {
  title: string;
  text: string;
  action?: ComponentChildren;
}

/** Two versions of a file, side by side. */
export function Comparison({ path, sides }: { path: string; sides: [Side, Side] }): VNode {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [a, b] = sides.map(({ title, text }) => ({
      doc: text,
      extensions: forReading(path, `${title}: ${path}`),
    }));
    const view = new MergeView({
      a: a ?? {},
      b: b ?? {},
      parent: parent.current as Element,
      collapseUnchanged: {},
      gutter: false,
      highlightChanges: false,
    });
    return () => view.destroy();
  }, [path, sides[0].text, sides[1].text]);
  return (
    <div class="comparison">
      <div class="sides">
        {sides.map(({ title, action }) => (
          <div key={title} class="row">
            <b>{title}</b>
            {action}
          </div>
        ))}
      </div>
      <div ref={parent} />
    </div>
  );
}
