import { stripVTControlCharacters } from "node:util";
import { Chalk, type ChalkInstance, supportsColor } from "chalk";
import wrapAnsi from "wrap-ansi";

export const WIDTH = 80;

/** Colours for standard output: none in a pipe, or with NO_COLOR. */
export const paint: ChalkInstance = new Chalk({
  level: process.env.NO_COLOR || !supportsColor ? 0 : supportsColor.level,
});

/** Wraps text to the page. `lead` starts the first line, and the rest hang below its end. */
export function hang(lead: string, text: string, leadWidth = lead.length): string {
  const lines = text.split("\n").flatMap((line) => {
    const indent = /^ */.exec(line)?.[0].slice(0, 8) ?? "";
    const width = WIDTH - leadWidth - indent.length;
    // Measuring by grapheme is slow, and most lines plainly fit.
    const fits = line.length <= width && /^[ -~]*$/.test(line);
    const wrapped = fits ? line.trim() : wrapAnsi(line, width, { hard: true });
    return wrapped.split("\n").map((part) => indent + part);
  });
  return lines
    .map((line, index) => ((index ? " ".repeat(leadWidth) : lead) + line).trimEnd())
    .join("\n");
}

/** One line across the page, with `right` at its end. */
export function spread(left: string, right: string): string {
  const gap = WIDTH - stripVTControlCharacters(left + right).length;
  return left + " ".repeat(Math.max(2, gap)) + right;
}

export function indent(spaces: number, text: string): string {
  return hang(" ".repeat(spaces), text);
}
