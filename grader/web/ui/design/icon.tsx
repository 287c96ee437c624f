import type { VNode } from "preact";
import type { Tone } from "./parts.tsx";

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5";

/** On a grid of 16. */
const PATHS = {
  passed: `${RING}M5.3 8.2l1.9 1.9l3.5-3.9`,
  failed: `${RING}M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2`,
  open: RING,
  partly: `${RING}M8 4.8V8l2.2 1.4`,
  busy: "M8 1.75A6.25 6.25 0 1 1 1.75 8",
  alert: "M8 2.2l6.3 11H1.7zM8 6.6v2.9M8 11.4v.1",
  next: "M3 8h10M9 4l4 4l-4 4",
  back: "M13 8H3M7 4L3 8l4 4",
  down: "M4 6l4 4l4-4",
  plus: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  play: "M4.5 2.8v10.4L13 8z",
  again: "M13.5 8a5.5 5.5 0 1 1-1.8-4.1M12.2 1.5v2.8H9.4",
  undo: "M5.5 3L2.5 6l3 3M2.5 6h7a3.75 3.75 0 0 1 0 7.5H7",
  hint: "M6 11.5C6 9.5 3.8 9 3.8 6a4.2 4.2 0 0 1 8.4 0C12.2 9 10 9.5 10 11.5zM6.6 14h2.8",
  trash: "M2.5 4.2h11M6 4.2V2.5h4v1.7M3.9 4.2l.6 9.3h7l.6-9.3",
  edit: "M2.5 13.5l.7-3L11 2.7L13.3 5l-7.8 7.8z",
  outside: "M9.5 2.5h4v4M13.5 2.5L7.5 8.5M11.5 9.5v4h-9v-9h4",
  theme: `${RING}M8 1.75v12.5M8 5l4.5-1.3M8 8.2l6-1.7M8 11.4l6-1.7`,
  book: "M8 4C6.5 2.7 4 2.6 1.8 3v9.7c2.2-.4 4.7-.3 6.2 1c1.5-1.3 4-1.4 6.2-1V3C12 2.6 9.5 2.7 8 4v9.7",
};

export type IconName = keyof typeof PATHS;

interface IconProps {
  name: IconName;
  tone?: Tone;
  /** For an icon that says something that no text beside it does. */
  label?: string;
}

export function Icon({ name, tone, label }: IconProps): VNode {
  return (
    <svg
      class="icon"
      viewBox="0 0 16 16"
      data-icon={name}
      data-tone={tone}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
