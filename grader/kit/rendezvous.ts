import { within } from "./within.ts";

// Only code that takes turns on purpose, behind a lock, ever waits this long.
const PATIENCE_MS = 300;

/** Gives a function that holds its callers until `count` have come, so that their work overlaps. */
export function rendezvous(count: number): () => Promise<void> {
  let arrived = 0;
  let release: () => void;
  const everyone = new Promise<void>((resolve) => {
    release = resolve;
  });
  return async () => {
    if (++arrived >= count) release();
    await within(PATIENCE_MS, everyone);
  };
}
