export const HEARTBEAT_MS = 100;

const NAMES = [
  /** Bumped by the main thread for as long as its event loop turns. */
  "heartbeats",
  /** How long that loop has had nothing to do. */
  "idleMs",
  /** How long the process has either run, or waited by its own choice. */
  "gotMs",
  /** The part of that which counts against `limitMs`, if that is not 0. */
  "countedMs",
  "limitMs",
  "excusedWaits",
  "memoryLimitMb",
] as const;

type Name = (typeof NAMES)[number];

export interface WatchdogData {
  shared: BigInt64Array;
  parentPid: number;
  scratchDir: string;
}

/** Whole numbers that the main thread and its watchdog share. */
export class Vitals {
  constructor(
    readonly shared: BigInt64Array = new BigInt64Array(new SharedArrayBuffer(8 * NAMES.length)),
  ) {}

  get(name: Name): number {
    return Number(Atomics.load(this.shared, NAMES.indexOf(name)));
  }

  set(name: Name, value: number): void {
    Atomics.store(this.shared, NAMES.indexOf(name), BigInt(Math.round(value)));
  }

  add(name: Name, value: number): void {
    Atomics.add(this.shared, NAMES.indexOf(name), BigInt(Math.round(value)));
  }
}

export interface Interval {
  wallMs: number;
  cpuMs: number;
  idleMs: number;
}

/** The watchdog's own work takes less than this. */
const NO_CPU_MS = 1;

/** How much of the time between two looks of the watchdog the process got. Any system can tell. */
export function timeGotIn({ wallMs, cpuMs, idleMs }: Interval): number {
  // A look that comes far too late means that the process was suspended, and got next to nothing.
  const most = Math.min(wallMs, 2 * HEARTBEAT_MS);
  // With no CPU time at all it was not queuing for a CPU, but blocked: in Atomics.wait(), say.
  return cpuMs < NO_CPU_MS ? most : Math.min(most, cpuMs + idleMs);
}
