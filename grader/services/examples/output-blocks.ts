import type { Example } from "../../course/lesson/examples.ts";
import { linesOf } from "../../course/lesson/syntax.ts";

/** Editors drop the spaces at the end of a line, so those are no part of an output. */
export function tidyOutput(printed: string): string {
  return printed.replace(/[ \t]+$/gm, "").trimEnd();
}

export function shownOutputOf({ output }: Example): string {
  return tidyOutput(output?.content ?? "");
}

/** A lesson's text, with each of these examples' `output` block set to what it printed. */
export function withOutputs(markdown: string, outputs: Map<Example, string>): string {
  const lines = markdown.split(/\r?\n/);
  // From the end, so that an edit moves no line that a later one needs.
  for (const [{ program, output, answer }, printed] of [...outputs].reverse()) {
    const [start, end] = linesOf(output ?? answer ?? program);
    const margin = /^ */.exec(lines[start] ?? "")?.[0] ?? "";
    const block = blockOf(tidyOutput(printed)).map((line) => line && margin + line);
    if (output) lines.splice(start, end - start, ...block);
    else if (answer) lines.splice(end - 1, 1, ...closingAfter(block, lines[end - 1] ?? ""));
    else lines.splice(end, 0, "", ...block);
  }
  return lines.join("\n");
}

function blockOf(printed: string): string[] {
  const fence = printed.includes("```") ? "````" : "```";
  return printed ? [`${fence}output`, ...printed.split("\n"), fence] : [];
}

function closingAfter(block: string[], lastLine: string): string[] {
  const text = lastLine.replace(/<\/details>\s*$/i, "").trimEnd();
  return [...(text ? [text, ""] : []), ...block, "", "</details>"];
}
