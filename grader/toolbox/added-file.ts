import type { AcmeWorld } from "./acme/world.ts";

/** Runs the part of a check that needs one of a lab's `addedFiles`, unless the learner has none. */
export async function ifWritten(
  world: AcmeWorld,
  file: string,
  check: () => Promise<void>,
): Promise<void> {
  try {
    await check();
  } catch (error) {
    const message = error instanceof Error ? error.message : "";
    if (message !== `The file ${file} is missing.` && !message.startsWith("TODO")) throw error;
    world.note(`${file} is not written, so later labs use the provided one.`);
  }
}
