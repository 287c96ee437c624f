import { plural } from "../../../fixtures/text.ts";
import { progressLine } from "../../report/progress-line.ts";

const TICK_MS = 1_000;

/** Adds to a command's progress line how long the model has been at work, and how far it has got. */
export class WaitingLine {
  #open = 0;
  #tokens = 0;
  #timer?: NodeJS.Timeout;

  /** A server sends about one token in each piece of a stream. */
  countPiece(): void {
    this.#tokens++;
  }

  async during<Result>(request: Promise<Result>): Promise<Result> {
    if (this.#open++ === 0) this.#start();
    try {
      return await request;
    } finally {
      if (--this.#open === 0) {
        clearInterval(this.#timer);
        progressLine.setDetail("");
      }
    }
  }

  #start(): void {
    const since = performance.now();
    this.#tokens = 0;
    this.#timer = setInterval(() => {
      const seconds = Math.round((performance.now() - since) / 1_000);
      const written = this.#tokens > 0 ? `, ${plural(this.#tokens, "token")}` : "";
      progressLine.setDetail(`waiting for the model: ${seconds} s${written} (Ctrl-C stops it)`);
    }, TICK_MS).unref();
  }
}
