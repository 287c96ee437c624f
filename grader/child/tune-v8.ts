import { setFlagsFromString } from "node:v8";

/** A process lives for seconds, in which eager optimising and frequent collections do not pay. */
const NODE_20_FLAGS = [
  "--no-turbo-inlining",
  "--interrupt-budget=400000",
  "--semi-space-growth-factor=16",
  "--heap-growing-percent=300",
  // Or V8 compiles each of the fake model's long patterns twice.
  "--no-regexp-tier-up",
];

/** Called once all is loaded. Later versions of Node have a quick optimiser, and other flags. */
export function tuneV8(): void {
  if (process.version.startsWith("v20.")) setFlagsFromString(NODE_20_FLAGS.join(" "));
}
