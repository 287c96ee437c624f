// The words for each way in which a process that runs a learner's code can end too soon, or not at all.

import type { Problem } from "../course/learner-error.ts";
import type { LastWords } from "./last-words.ts";

const MAX_OUTPUT_MB = 64;
export const MAX_OUTPUT_BYTES = MAX_OUTPUT_MB * 2 ** 20;

export interface Death {
  exitCode: number | null;
  signalCode: string | null;
  output: string;
}

export const FLOOD: Problem = {
  text:
    `Your code printed more than ${MAX_OUTPUT_MB} MB, so it was stopped. ` +
    "Look for a console.log inside a loop that does not end.",
};

export function explainOverrun(what: string, limitMs: number, words?: LastWords): Problem {
  const late = `${what} did not finish within ${limitMs / 1000} s.`;
  const text =
    words?.state === "busy"
      ? `${late} Your code was busy the whole time, as it is in an endless loop.`
      : `${late} Your code was still waiting. Look for a promise that never settles, a loop ` +
        "around an await that does not end, or a timer or connection that was left open.";
  return { kind: "timeout", text, at: words?.at };
}

export function explainDeath({ exitCode, signalCode, output }: Death, words?: LastWords): Problem {
  if (words?.state === "out-of-memory" || /heap out of memory|Fatal JavaScript/.test(output)) {
    return {
      text: "Your code ran out of memory. Look for an array, string or buffer that grows without end.",
      at: words?.at,
    };
  }
  if (exitCode === null)
    return { text: `The process that ran your code was ended by ${signalCode}.` };
  return {
    text:
      `Your code ended the process with process.exit(${exitCode}) before its work was done. ` +
      "In a server that would stop every conversation: return or throw instead.",
    at: words?.at,
  };
}
