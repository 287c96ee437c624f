import { runInNewContext } from "node:vm";

/** Whether the code that called `callee` is a learner's. The grader's own has no `file:` URL. */
export type IsCalledByLearner = (callee: () => unknown) => boolean;

/** It has a realm of its own, whose built-ins and `Error` settings no learner can reach. */
export function callerTest(): IsCalledByLearner {
  return runInNewContext(`
    Error.stackTraceLimit = 1;
    Error.prepareStackTrace = (_, [frame]) => frame?.getFileName() ?? "";
    (callee) => {
      const holder = {};
      Error.captureStackTrace(holder, callee);
      return holder.stack.startsWith("file:");
    }`);
}
