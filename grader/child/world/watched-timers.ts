import type { ModuleView } from "../../protocol/module-view.ts";
import { locateStack } from "../loader/explain-error.ts";
import { promisedTimers } from "./promised-timers.ts";

type Callback = (...args: unknown[]) => void;

interface Pending {
  dueAt: number;
  fire(): void;
}

/**
 * Watches the timers of the global setTimeout(), the promised one and AbortSignal.timeout(), so
 * that a check can make one run out without waiting for it.
 */
export class WatchedTimers {
  readonly #pending = new Map<unknown, Pending>();
  readonly #real = {
    setTimeout,
    clearTimeout,
    timeout: AbortSignal.timeout,
    sleep: promisedTimers.setTimeout,
  };

  /** With `onlyOf`, just the timers of that module's own files: libraries' are left alone. */
  constructor(private readonly onlyOf?: ModuleView) {}

  /** Watches for as long as `work` takes. */
  async during<Value>(work: () => Promise<Value>): Promise<Value> {
    const { setTimeout, clearTimeout, timeout, sleep } = this.#real;
    Object.assign(globalThis, {
      // The copied properties are what util.promisify() looks for.
      setTimeout: Object.assign(this.#setTimeout, setTimeout),
      clearTimeout: this.#clearTimeout,
    });
    AbortSignal.timeout = this.#timeoutSignal;
    promisedTimers.setTimeout = this.#sleep;
    try {
      return await work();
    } finally {
      Object.assign(globalThis, { setTimeout, clearTimeout });
      AbortSignal.timeout = timeout;
      promisedTimers.setTimeout = sleep;
    }
  }

  /** Makes the timer that is due soonest run out now, and says whether there was one. */
  expireNext(dueWithinMs = Infinity): boolean {
    const [next] = [...this.#pending].sort(([, a], [, b]) => a.dueAt - b.dueAt);
    if (!next || next[1].dueAt > performance.now() + dueWithinMs) return false;
    const [timer, { fire }] = next;
    this.#clearTimeout(timer as NodeJS.Timeout);
    // On a turn of its own, so that a throw is the learner's uncaught error and not the check's.
    setImmediate(fire);
    return true;
  }

  readonly #setTimeout = (callback: Callback, ms?: number, ...args: unknown[]): NodeJS.Timeout =>
    this.#isWatchedCallTo(this.#setTimeout)
      ? this.#start(() => callback(...args), ms)
      : this.#real.setTimeout(callback, ms, ...args);

  readonly #clearTimeout = (timer?: NodeJS.Timeout): void => {
    this.#pending.delete(timer);
    this.#real.clearTimeout(timer);
  };

  readonly #timeoutSignal = (ms: number): AbortSignal => {
    if (!this.#isWatchedCallTo(this.#timeoutSignal))
      return this.#real.timeout.call(AbortSignal, ms);
    const controller = new AbortController();
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    this.#start(() => controller.abort(reason), ms).unref();
    return controller.signal;
  };

  /** The real timer runs too, because it knows the options. */
  readonly #sleep: typeof promisedTimers.setTimeout = (ms, value, options) => {
    const real = this.#real.sleep(ms, value, options);
    return new Promise((resolve, reject) => {
      const early = this.#start(() => resolve(value as never), ms).unref();
      real.then(resolve, reject).finally(() => this.#clearTimeout(early));
    });
  };

  #start(fire: () => void, ms = 0): NodeJS.Timeout {
    const timer = this.#real.setTimeout(() => {
      this.#pending.delete(timer);
      fire();
    }, ms);
    this.#pending.set(timer, { dueAt: performance.now() + ms, fire });
    return timer;
  }

  #isWatchedCallTo(callee: (...args: never[]) => unknown): boolean {
    if (!this.onlyOf) return true;
    const site: { stack?: string } = {};
    Error.captureStackTrace(site, callee);
    const caller = site.stack?.split("\n")[1];
    return locateStack(caller, this.onlyOf) !== undefined;
  }
}
