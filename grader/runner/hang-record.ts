import type { Problem } from "../course/learner-error.ts";
import type { CheckOutcome } from "../protocol/checks.ts";
import type { Loads } from "./processes/step-process.ts";

/** After this many overruns in a row, the checks that need the same files are not waited for. */
const OVERRUNS_BEFORE_SKIPPING = 2;

/** Remembers which of a step's files hang or kill a process, so that each is waited for once. */
export class HangRecord {
  /** By path. */
  readonly unusable: Record<string, Problem> = {};
  #overruns: string[][] = [];

  /** The outcome of a check whose process was lost. */
  lost(problem: Problem, { files, unfinished }: Loads): CheckOutcome {
    // Of several files, the one that was loaded last is no likelier to be at fault.
    const file = unfinished ?? (new Set(files).size === 1 ? files[0] : undefined);
    const at = problem.at ?? (file ? { file } : undefined);
    const text = unfinished ? `${unfinished} did not load. ${problem.text}` : problem.text;
    if (unfinished) this.unusable[unfinished] = { text, at, kind: problem.kind ?? "load" };
    return {
      status: problem.kind === "timeout" ? "timeout" : "failed",
      failure: { happened: text, at, didNotLoad: unfinished ? true : undefined },
    };
  }

  note({ status, failure }: CheckOutcome, { files }: Loads): void {
    if (status === "skipped") return;
    this.#overruns = status === "timeout" ? [...this.#overruns, files] : [];
    if (this.#overruns.length < OVERRUNS_BEFORE_SKIPPING) return;
    for (const file of files.filter((path) => this.#overruns.at(-2)?.includes(path))) {
      const text = `Not run: ${file} did not finish in ${OVERRUNS_BEFORE_SKIPPING} checks in a row.`;
      this.unusable[file] ??= { kind: "skipped", text, at: failure?.at };
    }
  }
}
