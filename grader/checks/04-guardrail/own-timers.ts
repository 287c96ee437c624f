import { locateStack } from "../../loader/explain-error.ts";
import type { ModuleView } from "../../loader/module-view.ts";

/**
 * Watches the timers that a learner's own files set with setTimeout() or AbortSignal.timeout(), so
 * that a check can make one run out without waiting for it. Libraries' timers are left alone.
 */
export class OwnTimers {
  readonly #pending = new Map<unknown, { dueAt: number; fire: () => void }>();
  readonly #real = { setTimeout, clearTimeout, timeout: AbortSignal.timeout };

  constructor(private readonly view: ModuleView) {}

  /** Watches for as long as `work` takes. */
  async during<Value>(work: () => Promise<Value>): Promise<Value> {
    const { setTimeout, clearTimeout, timeout } = this.#real;
    Object.assign(globalThis, {
      // The copied properties are what util.promisify() looks for.
      setTimeout: Object.assign(this.#setTimeout, setTimeout),
      clearTimeout: this.#clearTimeout,
    });
    AbortSignal.timeout = this.#timeoutSignal;
    try {
      return await work();
    } finally {
      Object.assign(globalThis, { setTimeout, clearTimeout });
      AbortSignal.timeout = timeout;
    }
  }

  /** Makes the timer that is due soonest run out now, and says whether there was one. */
  expireNext(): boolean {
    const [next] = [...this.#pending].sort(([, a], [, b]) => a.dueAt - b.dueAt);
    if (!next) return false;
    const [timer, { fire }] = next;
    this.#clearTimeout(timer as NodeJS.Timeout);
    // On a turn of its own, so that a throw is the learner's uncaught error and not the check's.
    setImmediate(fire);
    return true;
  }

  readonly #setTimeout = (callback: Callback, ms?: number, ...args: unknown[]): NodeJS.Timeout =>
    this.#isOwnCallTo(this.#setTimeout)
      ? this.#start(() => callback(...args), ms)
      : this.#real.setTimeout(callback, ms, ...args);

  readonly #clearTimeout = (timer?: NodeJS.Timeout): void => {
    this.#pending.delete(timer);
    this.#real.clearTimeout(timer);
  };

  readonly #timeoutSignal = (ms: number): AbortSignal => {
    if (!this.#isOwnCallTo(this.#timeoutSignal)) return this.#real.timeout.call(AbortSignal, ms);
    const controller = new AbortController();
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    this.#start(() => controller.abort(reason), ms).unref();
    return controller.signal;
  };

  #start(fire: () => void, ms = 0): NodeJS.Timeout {
    const timer = this.#real.setTimeout(() => {
      this.#pending.delete(timer);
      fire();
    }, ms);
    this.#pending.set(timer, { dueAt: performance.now() + ms, fire });
    return timer;
  }

  #isOwnCallTo(callee: (...args: never[]) => unknown): boolean {
    const site: { stack?: string } = {};
    Error.captureStackTrace(site, callee);
    const caller = site.stack?.split("\n")[1];
    return locateStack(caller, this.view) !== undefined;
  }
}

type Callback = (...args: unknown[]) => void;
