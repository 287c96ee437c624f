import { WIDTH } from "./text.ts";

/** One line on standard error that is redrawn in place. It prints nothing in a pipe. */
export const progressLine = {
  show(text: string): void {
    if (!process.stderr.isTTY) return;
    this.clear();
    process.stderr.write(text.slice(0, Math.min(WIDTH, process.stderr.columns || WIDTH) - 1));
  },
  clear(): void {
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  },
};
