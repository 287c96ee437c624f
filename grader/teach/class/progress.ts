import { progressLine } from "../../report/progress-line.ts";
import { hang, paint } from "../../report/text.ts";
import { formatMark } from "../marks/marks.ts";
import type { Row } from "./row.ts";

const BAR_WIDTH = 30;
const RESULT_WIDTH = 16;

/** A line for each submission as it is done, above a bar that a terminal redraws. */
export class ClassProgress {
  done = 0;
  readonly #startedAt = performance.now();

  constructor(private readonly total: number) {
    this.#drawBar(0);
  }

  add(row: Row, reused: number): void {
    this.done++;
    progressLine.clear();
    const result = row.mark ? formatMark(row.mark) : row.status;
    const lead = `${result.padStart(RESULT_WIDTH)}  `;
    console.log(hang(row.status === "graded" ? lead : paint.yellow(lead), row.name, lead.length));
    this.#drawBar(reused);
  }

  #drawBar(reused: number): void {
    const filled = Math.floor((BAR_WIDTH * this.done) / this.total);
    const bar = "█".repeat(filled).padEnd(BAR_WIDTH, "░");
    progressLine.show(`${bar} ${this.done} of ${this.total}${this.#timeLeft(reused)}`);
  }

  #timeLeft(reused: number): string {
    const graded = this.done - reused;
    if (graded < 3) return "";
    const minutesEach = (performance.now() - this.#startedAt) / graded / 60_000;
    return `, about ${Math.ceil(minutesEach * (this.total - this.done))} min left`;
  }
}
