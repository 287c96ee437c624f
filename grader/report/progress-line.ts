import { WIDTH } from "./text.ts";

let shown: string | undefined;
let detail = "";

/** One line on standard error that is redrawn in place. It prints nothing in a pipe. */
export const progressLine = {
  show(text: string): void {
    if (!process.stderr.isTTY) return;
    this.clear();
    shown = text;
    const line = `${text} ${detail}`.trimEnd();
    process.stderr.write(line.slice(0, Math.min(WIDTH, process.stderr.columns || WIDTH) - 1));
  },
  /** Follows the text, whenever one is shown. */
  setDetail(text: string): void {
    detail = text;
    if (shown !== undefined) this.show(shown);
  },
  clear(): void {
    shown = undefined;
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  },
};
