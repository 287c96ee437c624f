import { setFlagsFromString } from "node:v8";

/**
 * A process lives for seconds, in which eager optimising and frequent collections do not pay.
 * A flag here may only steer future work. One that changes how compiled code is run, such as
 * --no-regexp-tier-up, crashes V8 now and then.
 */
const NODE_20_FLAGS = [
  "--no-turbo-inlining",
  "--interrupt-budget=400000",
  "--semi-space-growth-factor=16",
  "--heap-growing-percent=300",
  "--no-regexp-peephole-optimization",
];

/** Called once all is loaded. Later versions of Node have a quick optimiser, and other flags. */
export function tuneV8(): void {
  if (process.version.startsWith("v20.")) setFlagsFromString(NODE_20_FLAGS.join(" "));
}
