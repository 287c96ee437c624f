// The first process of `grade` starts before the command line is even read, and loads meanwhile.
import { StepProcess } from "./step-process.ts";

let early: StepProcess | undefined;

export async function withEarlyProcess(buildDir: string, work: () => Promise<void>): Promise<void> {
  try {
    early = new StepProcess(buildDir);
  } catch {
    // The runner meets the same fault when it starts one, and reports it.
  }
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
