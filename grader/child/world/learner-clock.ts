// Lets a check move the learner's time forward. Timers stay real, and can be made to run out early:
// a fake clock would also stop the grader's own timers, which share this process.
import timers from "node:timers";
import promised from "node:timers/promises";
import { promisify } from "node:util";
import type { Clock } from "../../kit/world.ts";

type Callback = (...args: unknown[]) => void;

/** Turns of the event loop in which code can act on a timer, however busy the machine is. */
const REACTION_TURNS = 20;

/** A check waits for a timer this short, so that what it does is part of that check's verdict. */
const SHORT_MS = 250;

const RealDate = Date;
const realTimeoutSignal = AbortSignal.timeout;
const realPerformanceNow = performance.now.bind(performance);

let running: LearnerClock | undefined;
/** When each is due. */
const shortTimers = new Map<unknown, number>();
const cleared = new WeakSet<NodeJS.Timeout>();

/** Called once a process. */
export function watchTimers(): void {
  Object.assign(globalThis, WATCHED);
}

/** Waits for the short timers that are still set. Node then reports any rejection that nobody handled. */
export async function letShortTimersRun(): Promise<void> {
  const dueAt = [...shortTimers.values()].reduce((a, b) => Math.max(a, b), 0);
  shortTimers.clear();
  await promised.setTimeout(Math.max(0, Math.ceil(dueAt - realPerformanceNow())) + 1);
}

function noted<Timer>(timer: Timer, ms: number): Timer {
  if (ms <= SHORT_MS) shortTimers.set(timer, realPerformanceNow() + ms);
  return timer;
}

export class LearnerClock implements Clock {
  readonly #pending = new Map<NodeJS.Timeout, { dueAt: number; fire(): void }>();
  aheadMs = 0;

  /** `isLearners` is given a stack frame. The grader measures with `performance.now` too. */
  constructor(isLearners: (frame: string | undefined) => boolean) {
    running?.stop();
    running = this;
    const now = (): number => RealDate.now() + this.aheadMs;
    const ShiftedDate = new Proxy(Date, {
      get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
      construct: (target, args, subclass) =>
        Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
    });
    Object.assign(globalThis, { Date: ShiftedDate });
    AbortSignal.timeout = timeoutSignal;
    performance.now = () => {
      const isShifted = this.aheadMs > 0 && isLearners(new Error().stack?.split("\n")[2]);
      return realPerformanceNow() + (isShifted ? this.aheadMs : 0);
    };
  }

  async skip(ms: number): Promise<number> {
    this.aheadMs += ms;
    const due = this.#soonestFirst().filter(([, { dueAt }]) => dueAt <= this.#now());
    for (const [timer] of due) {
      // On a turn of its own, so that a throw is the learner's uncaught error and not the check's.
      setImmediate(() => this.#pending.get(timer)?.fire());
      for (let turn = 0; turn < REACTION_TURNS; turn++) await promised.setImmediate();
    }
    return due.length;
  }

  async expireNext(dueWithinMs: number): Promise<boolean> {
    const wait = (this.#soonestFirst()[0]?.[1].dueAt ?? Infinity) - this.#now();
    return wait <= dueWithinMs && (await this.skip(Math.max(wait, 0) + 1)) > 0;
  }

  /** Timers that are still pending run out by themselves. */
  stop(): void {
    if (running !== this) return;
    running = undefined;
    globalThis.Date = RealDate;
    AbortSignal.timeout = realTimeoutSignal;
    Reflect.deleteProperty(performance, "now");
  }

  start(callback: () => void, ms: number, repeats: boolean): NodeJS.Timeout {
    const fire = (): void => {
      // One that ran out early keeps its real timer, because a cleared one cannot be refreshed.
      if (!this.#pending.delete(timer)) return;
      if (repeats) watch();
      callback();
    };
    const timer = repeats ? timers.setInterval(fire, ms) : timers.setTimeout(fire, ms);
    const refreshReal = timer.refresh.bind(timer);
    const watch = (): void => void this.#pending.set(timer, { dueAt: this.#now() + ms, fire });
    const close = (): NodeJS.Timeout => {
      this.clear(timer);
      return timer;
    };
    const refresh = (): NodeJS.Timeout => {
      if (!cleared.has(timer)) watch();
      return refreshReal();
    };
    watch();
    return Object.assign(timer, { close, refresh, [Symbol.dispose]: close });
  }

  clear(timer: NodeJS.Timeout | string | number | undefined): void {
    for (const each of this.#pending.keys()) {
      if (Number(each) === Number(timer)) this.#pending.delete(each);
    }
    if (timer instanceof Object) cleared.add(timer);
    timers.clearTimeout(timer);
  }

  #now(): number {
    return realPerformanceNow() + this.aheadMs;
  }

  #soonestFirst(): [NodeJS.Timeout, { dueAt: number }][] {
    return [...this.#pending].sort(([, a], [, b]) => a.dueAt - b.dueAt);
  }
}

function starter(
  repeats: boolean,
): (callback: Callback, ms?: number, ...args: unknown[]) => NodeJS.Timeout {
  return (callback, ms, ...args) => {
    const timer =
      running?.start(() => callback(...args), Number(ms) || 0, repeats) ??
      (repeats ? timers.setInterval : timers.setTimeout)(callback, ms, ...args);
    return repeats ? timer : noted(timer, Number(ms) || 0);
  };
}

function clear(timer?: NodeJS.Timeout | string | number): void {
  shortTimers.delete(timer);
  (running ?? { clear: timers.clearTimeout }).clear(timer);
}

/** The real timer runs too, because it knows the options. */
const sleep: typeof promised.setTimeout = (ms = 0, value, options) => {
  const clock = running;
  const real = noted(promised.setTimeout(ms, value, options), ms);
  if (!clock) return real;
  return new Promise((resolve, reject) => {
    const early = clock.start(() => resolve(value as never), ms, false).unref();
    real.then(resolve, reject).finally(() => clock.clear(early));
  });
};

async function* ticks<Value>(...args: Parameters<typeof sleep<Value>>): AsyncGenerator<Value> {
  for (;;) yield await sleep(...args);
}

function timeoutSignal(ms: number): AbortSignal {
  const controller = new AbortController();
  const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
  WATCHED.setTimeout(() => controller.abort(reason), ms).unref();
  return controller.signal;
}

const WATCHED = {
  setTimeout: Object.assign(starter(false), { [promisify.custom]: sleep }),
  setInterval: starter(true),
  clearTimeout: clear,
  clearInterval: clear,
};

const PROMISED = {
  ...promised,
  setTimeout: sleep,
  setInterval: ticks,
  scheduler: {
    wait: (ms: number, options?: { signal?: AbortSignal }) => sleep(ms, undefined, options),
    yield: () => promised.scheduler.yield(),
  },
};

/** `node:timers` or `node:timers/promises`, as a learner's files import them. */
export function timersModule(specifier: string): Record<string, unknown> | undefined {
  if (!/^(node:)?timers(\/promises)?$/.test(specifier)) return undefined;
  const named = specifier.endsWith("promises")
    ? PROMISED
    : { ...timers, ...WATCHED, promises: PROMISED };
  return { ...named, default: named };
}
