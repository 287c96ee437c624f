import type { TimelineEntry } from "../protocol/checks.ts";
import type { CheckReport } from "../protocol/report.ts";
import { hang, indent, paint } from "./text.ts";

const MARGIN = 6;
const LABEL_WIDTH = 10;
const MAX_WHO_WIDTH = 18;
const OUTPUT_LINES = 8;
const OUTPUT_LINE_CHARS = 200;

/** One failed check: expected, happened, the timeline, what was printed, and where to look. */
export function renderFailure({ detail, message = "", output }: CheckReport): string {
  if (!detail) return indent(MARGIN, message);
  const finding = detail.expected
    ? [labelled("Expected", detail.expected), labelled("Happened", detail.happened)]
    : [indent(MARGIN, detail.happened)];
  return [
    [...finding, ...detail.causes.map((cause) => labelled("Cause", cause))].join("\n"),
    renderTimeline(detail.timeline),
    renderOutput(output),
    detail.look && indent(MARGIN, detail.look),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The timeline and what was printed, alone. */
export function renderEvidence({ detail, output }: CheckReport): string {
  const parts = [renderTimeline(detail?.timeline ?? []), renderOutput(output)];
  return parts.filter(Boolean).join("\n\n");
}

function labelled(label: string, text: string): string {
  const lead = " ".repeat(MARGIN) + paint.bold(label.padEnd(LABEL_WIDTH));
  return hang(lead, text, MARGIN + LABEL_WIDTH);
}

function renderTimeline(entries: TimelineEntry[]): string {
  const whoWidth = Math.min(MAX_WHO_WIDTH, Math.max(...entries.map(({ who }) => who.length)));
  const lines = entries.map(({ number, who, what, why, mark }) => {
    const lead = `${String(number).padStart(MARGIN + 3)}  ${who.slice(0, whoWidth).padEnd(whoWidth)}  `;
    const parts = [what, why && paint.dim(`why: ${why}`), mark && paint.red(`← ${mark}`)];
    return hang(lead, parts.filter(Boolean).join("\n"));
  });
  return lines.join("\n");
}

function renderOutput(output: string): string {
  if (!output.trim()) return "";
  const lines = output.trimEnd().split("\n");
  const shown = lines
    .slice(0, OUTPUT_LINES)
    .map((line) => indent(MARGIN + 2, line.slice(0, OUTPUT_LINE_CHARS)));
  const more =
    lines.length > OUTPUT_LINES ? [indent(MARGIN + 2, "… and more, which --json shows")] : [];
  return [indent(MARGIN, "Your code printed:"), paint.dim([...shown, ...more].join("\n"))].join(
    "\n",
  );
}
