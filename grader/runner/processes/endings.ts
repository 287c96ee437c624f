// The words for each way in which a process that runs a learner's code can end too soon, or not at all.
import type { Problem } from "../../course/learner-error.ts";
import type { LastWords } from "../../protocol/last-words.ts";

const MAX_OUTPUT_MB = 64;
export const MAX_OUTPUT_CHARS = MAX_OUTPUT_MB * 2 ** 20;

export interface Death {
  exitCode: number | null;
  signalCode: string | null;
  stderr: string;
  words?: LastWords;
}

export const FLOOD: Problem = {
  text:
    `Your code printed more than ${MAX_OUTPUT_MB} MB, so it was stopped. ` +
    "Look for a console.log inside a loop that does not end.",
};

export const GARBLED: Problem = {
  text: "Your code wrote to file descriptor 3, which is the grader's own channel, so it was stopped.",
};

/** `work` begins the sentence: "The check". */
export function explainOverrun(work: string, limitMs: number, wasBusy = false): Problem {
  const late = `${work} did not finish within ${limitMs / 1000} s.`;
  const text = wasBusy
    ? `${late} Your code was busy the whole time, as it is in an endless loop.`
    : `${late} Your code was still waiting. Look for a promise that never settles, a loop ` +
      "around an await that does not end, or a timer or connection that was left open.";
  return { kind: "timeout", text };
}

export function explainDeath(
  work: string,
  { exitCode, signalCode, stderr, words }: Death,
): Problem {
  const at = words?.at;
  if (words?.state === "overrun")
    return { ...explainOverrun(work, words.limitMs, words.wasBusy), at };
  if (words?.state === "out-of-memory" || /heap out of memory|Fatal JavaScript/.test(stderr)) {
    const text =
      "Your code ran out of memory. Look for an array, string or buffer that grows without end.";
    return { text, at };
  }
  // Windows has no signals, so there only the missing note tells a crash from process.exit().
  if (words?.state !== "exited") {
    const text =
      `The process that ran your code crashed or was killed (${signalCode ?? `exit code ${exitCode}`}). ` +
      "Unless your code aborts or signals it, the fault is not yours: grade again.";
    return { text };
  }
  const text =
    `Your code ended the process with process.exit(${exitCode}) before its work was done. ` +
    "In a server that would stop every conversation: return or throw instead.";
  return { text, at };
}
