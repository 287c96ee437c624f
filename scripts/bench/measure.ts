import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { megabytesOf, treeOf } from "../processes/process-tree.ts";

const SAMPLE_MS = 100;

/** Arguments for Node that run one agent under MSW in Vitest, with nothing of the workbook's. */
export const BARE_VITEST = [
  join(PACKAGE_ROOT, "node_modules", "vitest", "vitest.mjs"),
  "run",
  "--root",
  join(PACKAGE_ROOT, "scripts", "bench", "bare"),
];

export interface Run {
  seconds: number;
  /** Of the whole tree of processes, and of its root alone. Zero unless memory was watched. */
  peakMb: number;
  parentPeakMb: number;
}

/** Runs Node to its end. Watching memory takes time, so a run is good for one figure or the other. */
export async function runNode(args: string[], cwd: string, sampleEveryMs?: number): Promise<Run> {
  const started = performance.now();
  const child = spawn(process.execPath, args, { cwd, stdio: "ignore" });
  const run = { peakMb: 0, parentPeakMb: 0 };
  const sample = (): void => {
    const sizes = treeOf(child.pid ?? 0).map(megabytesOf);
    run.peakMb = Math.max(run.peakMb, sum(sizes));
    run.parentPeakMb = Math.max(run.parentPeakMb, sizes[0] ?? 0);
  };
  const sampler = sampleEveryMs === undefined ? undefined : setInterval(sample, sampleEveryMs);
  const [code] = await once(child, "exit");
  clearInterval(sampler);
  if (code !== 0) throw new Error(`This exited with ${code}: node ${args.join(" ")}`);
  return { ...run, seconds: (performance.now() - started) / 1000 };
}

export async function peakMbOf(args: string[], cwd: string): Promise<number> {
  return (await runNode(args, cwd, SAMPLE_MS)).peakMb;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Prints one figure. One that is over its target makes the bench exit 1. */
export function report(
  label: string,
  text: string,
  goal?: { value: number; atMost: number },
): void {
  const isMet = !goal || goal.value <= goal.atMost;
  const verdict = goal ? `${isMet ? "within" : "OVER"} ${goal.atMost}` : "";
  console.log(`${label.padEnd(44)}${text.padEnd(30)}${verdict}`.trimEnd());
  if (!isMet) process.exitCode = 1;
}
