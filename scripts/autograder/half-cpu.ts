// Runs a program as a small container would, and measures it. Linux only.
import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { megabytesOf, proc, treeOf } from "../processes/process-tree.ts";

const SLICE_MS = 50;

export interface Measurement {
  seconds: number;
  /** Each process's proportional set size, at the moment when their sum was highest. */
  peak: { name: string; megabytes: number }[];
}

/** Gives the whole process tree one core for half of the time, and samples its memory in between. */
export async function runOnHalfCpu(program: string): Promise<Measurement> {
  const started = performance.now();
  const core = /Cpus_allowed_list:\s*(\d+)/.exec(proc("self/status"))?.[1] ?? "0";
  const child = spawn("taskset", ["--cpu-list", core, program], { stdio: "inherit" });
  let peak: Measurement["peak"] = [];
  while (child.pid && child.exitCode === null && child.signalCode === null) {
    const tree = treeOf(child.pid);
    signal(tree, "SIGSTOP");
    const paused = sleep(SLICE_MS);
    const sample = tree.map((pid) => ({ name: nameOf(pid), megabytes: megabytesOf(pid) }));
    if (totalOf(sample) > totalOf(peak)) peak = sample;
    await paused;
    signal(tree, "SIGCONT");
    await sleep(SLICE_MS);
  }
  return { seconds: (performance.now() - started) / 1000, peak };
}

export function totalOf(sample: Measurement["peak"]): number {
  return sample.reduce((sum, { megabytes }) => sum + megabytes, 0);
}

function nameOf(pid: number): string {
  const script = /[\w-]+\.[cm]?js(?=\0)/.exec(proc(`${pid}/cmdline`));
  return script?.[0] ?? proc(`${pid}/comm`).trim();
}

function signal(pids: number[], name: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch {
      // It has ended since it was listed.
    }
  }
}
