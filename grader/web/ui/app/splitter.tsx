import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { recall, remember } from "../shell/preferences.ts";

const [MIN, MAX, KEY_STEP] = [15, 85, 3];

interface SplitterProps {
  /** Its parent gets the first pane's share as the CSS variable of this name. */
  name: string;
  label: string;
  orientation: "vertical" | "horizontal";
  /** In per cent. */
  initial: number;
}

/** The line between two panes, which a pointer or the arrow keys can move. */
export function Splitter({ name, label, orientation, initial }: SplitterProps): VNode {
  const [share, setShare] = useState(() => Number(recall(name)) || initial);
  const line = useRef<HTMLHRElement>(null);
  useLayoutEffect(
    () => line.current?.parentElement?.style.setProperty(`--${name}`, `${share}%`),
    [share],
  );
  const move = (wanted: number): void => {
    const next = Math.min(MAX, Math.max(MIN, wanted));
    setShare(next);
    remember(name, String(next));
  };
  const onPointerMove = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    const box = line.current?.parentElement?.getBoundingClientRect();
    if (!box || !line.current?.hasPointerCapture(pointerId)) return;
    move(
      100 *
        (orientation === "vertical"
          ? (clientX - box.x) / box.width
          : (clientY - box.y) / box.height),
    );
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key.startsWith("Arrow")) move(share + (/Left|Up/.test(key) ? -KEY_STEP : KEY_STEP));
  };
  return (
    <hr
      ref={line}
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={Math.round(share)}
      onPointerDown={({ pointerId }) => line.current?.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
    />
  );
}
