const TICK_MS = 250;
/** A tick that comes this late means that this process was suspended. */
const SUSPENSION_MS = 1_000;

/** Counts the time for which this process has been running, and leaves out any that it was not. */
export class RunningTime {
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  #lastTick = performance.now();
  #elapsedMs = 0;
  #wasSuspended = false;

  constructor(
    private readonly limitMs = Infinity,
    private readonly onLimit?: () => void,
  ) {}

  /** Says whether the process was suspended meanwhile. */
  stop(): boolean {
    clearInterval(this.#timer);
    return this.#wasSuspended || performance.now() - this.#lastTick > SUSPENSION_MS;
  }

  #tick(): void {
    const gap = performance.now() - this.#lastTick;
    this.#lastTick += gap;
    this.#wasSuspended ||= gap > SUSPENSION_MS;
    this.#elapsedMs += Math.min(gap, TICK_MS);
    if (this.#elapsedMs < this.limitMs) return;
    clearInterval(this.#timer);
    this.onLimit?.();
  }
}
