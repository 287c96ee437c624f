// What Linux says of running processes. Elsewhere there are none, and they use no memory.
import { existsSync, readdirSync, readFileSync } from "node:fs";

export function treeOf(root: number): number[] {
  const pids = (existsSync("/proc") ? readdirSync("/proc") : []).map(Number).filter(Boolean);
  const parents = pids.map((pid) => Number(/\) \S (\d+)/.exec(proc(`${pid}/stat`))?.[1]));
  const below = (parent: number): number[] => [
    parent,
    ...pids.filter((_, index) => parents[index] === parent).flatMap(below),
  ];
  return below(root);
}

/** The proportional set size, which counts shared pages once across processes. */
export function megabytesOf(pid: number): number {
  return Number(/^Pss:\s*(\d+)/m.exec(proc(`${pid}/smaps_rollup`))?.[1] ?? 0) / 1024;
}

/** Empty for a process that has ended. */
export function proc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}
