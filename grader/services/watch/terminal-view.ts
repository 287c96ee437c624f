import { WIDTH } from "../../report/text.ts";
import { layOut, type Screen } from "./screen.ts";
import type { WatchState, WatchView } from "./state.ts";

const USUAL_ROWS = 24;
// The alternate screen leaves the shell's scrollback alone. Wrapping is off, so no row can spill.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l";

/** Takes the whole terminal, and gives it back however the process ends. */
export class TerminalView implements WatchView {
  #drawn: string[] = [];
  #size = "";

  constructor() {
    process.stdout.write(ENTER);
    process.once("exit", this.close);
  }

  /** Rewrites only the rows that differ, so that nothing flickers and a selection survives. */
  draw(state: WatchState): void {
    const size = String(process.stdout.getWindowSize());
    const drawn = size === this.#size ? this.#drawn : [];
    const { lines } = this.#layOut(state);
    const changes = lines.map((line, row) =>
      line === drawn[row] ? "" : `\x1b[${row + 1};1H\x1b[2K${line}`,
    );
    process.stdout.write(changes.join(""));
    this.#drawn = lines;
    this.#size = size;
  }

  scrollRange(state: WatchState): { limit: number; page: number } {
    const { scrollLimit, bodyRows } = this.#layOut(state);
    return { limit: scrollLimit, page: Math.max(1, bodyRows - 1) };
  }

  readonly close = (): void => {
    process.off("exit", this.close);
    process.stdout.write(LEAVE);
  };

  #layOut(state: WatchState): Screen {
    const { columns, rows } = process.stdout;
    return layOut(state, { columns: columns || WIDTH, rows: rows || USUAL_ROWS });
  }
}
