import { stripVTControlCharacters } from "node:util";

const HEAD_CHARS = 1_500;
const TAIL_CHARS = 2_500;
/** Lines of a printed stack that lie in the bundle or in Node, and say nothing to a learner. */
const LIBRARY_FRAMES = /\n +at .{0,300}(?:child\.cjs|node:|\(<anonymous>\)|\(index \d).*?( \{)?$/gm;

/** Keeps the start and the end of what a process prints, however much that is. */
export class OutputLog {
  length = 0;
  #head = "";
  #tail = "";

  constructor(private readonly onText?: (text: string) => void) {}

  add(chunk: string): void {
    const text = chunk.replace(LIBRARY_FRAMES, "$1");
    this.onText?.(text);
    this.length += text.length;
    const room = HEAD_CHARS - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail = (this.#tail + text.slice(room)).slice(-TAIL_CHARS);
  }

  /** Plain text: nothing in it can move a cursor or clear a screen. */
  toString(): string {
    const leftOut = this.length - this.#head.length - this.#tail.length;
    const gap = leftOut > 0 ? `\n… ${leftOut.toLocaleString("en")} characters left out …\n` : "";
    return plainText(this.#head + gap + this.#tail);
  }
}

export function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}
