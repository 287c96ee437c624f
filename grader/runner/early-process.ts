// The first process of `grade` starts before the command line is even read, and loads meanwhile.
import type { Spawned } from "./spawn-step.ts";
import { StepProcess } from "./step-process.ts";

let early: StepProcess | undefined;

export async function withEarlyProcess(
  spawned: Spawned | undefined,
  work: () => Promise<void>,
): Promise<void> {
  early = spawned && new StepProcess(spawned);
  try {
    await work();
  } finally {
    await takeEarlyProcess()?.stop();
  }
}

/** It was started with no options. Whoever takes it must stop it. */
export function takeEarlyProcess(): StepProcess | undefined {
  const taken = early;
  early = undefined;
  return taken;
}
