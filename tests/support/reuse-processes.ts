import type { Grader } from "../../grader/runner/grader.ts";
import type { StepProcess } from "../../grader/runner/processes/step-process.ts";

/** Timers and memory that submissions leave behind add up. */
const MOST_USES = 15;
const PROBE = { work: "The probe", limitMs: 500 };

/**
 * Has a grader use each process for several gradings. Starting one and compiling the SDK in it
 * takes most of the time of a single check. Only for trusted code, which may still sway the next.
 */
export function reuseProcesses({ processes }: Grader): void {
  const [take, stop] = [processes.take.bind(processes), processes.stop.bind(processes)];
  const uses = new WeakMap<StepProcess, number>();
  const idle: StepProcess[] = [];

  processes.take = (options) => {
    const child = idle.pop() ?? take(options);
    uses.set(child, (uses.get(child) ?? 0) + 1);
    return child;
  };
  processes.stop = async (child) => {
    const isUsable =
      child.process.isAlive &&
      (uses.get(child) ?? 0) < MOST_USES &&
      "outcome" in (await child.supervise(async () => {}, PROBE));
    if (isUsable) idle.push(child);
    else await stop(child);
  };
  const close = processes.close.bind(processes);
  processes.close = () => {
    Object.assign(processes, { take, stop });
    return close();
  };
}
