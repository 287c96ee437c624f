import { plural } from "../../../fixtures/text.ts";
import { labelOf } from "../../course/course.ts";
import { indent, paint } from "../../report/text.ts";
import type { Packing } from "./pack-work.ts";

/** What is in the zip, and then what is not: the warnings come last, where they are seen. */
export function describePacking(packing: Packing, out: string, bytes: number): string {
  const { files, started, remarks, withKeys, unsaved } = packing;
  const leftOut = withKeys.map(({ path, kind, line, neededBy }) => {
    const cost = neededBy
      ? ` ${labelOf(neededBy)} needs this file, and will lose marks without it.`
      : "";
    return `steps/${path}: line ${line} holds ${kind}.${cost}`;
  });
  return [
    section(
      `Wrote ${out}: ${plural(files.size, "file")}, ${Math.ceil(bytes / 1024)} KB.`,
      [...files.keys()].sort(),
    ),
    section(
      "Started",
      started.map((step) => `${labelOf(step)} · ${step.title}`),
    ),
    ...remarks.map((remark) => indent(0, remark)),
    section(
      "Left out, so that no key is handed in",
      leftOut,
      "To hand one of these in, take the key out of it and submit again.",
    ),
    section(
      "Warning: these files have unsaved text in the browser, which is not in the zip",
      unsaved.map((path) => `steps/${path}`),
      "Open `pnpm lab web`, save or discard that text, and submit again.",
    ),
    "Nothing has been sent. Hand this file in where your instructor asks.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

function section(title: string, lines: string[], ...advice: string[]): string {
  if (lines.length === 0) return "";
  return [paint.bold(title), ...lines.map((line) => indent(2, line)), ...advice].join("\n");
}
