/** Lets work run side by side, but for some that needs the machine to itself. */
export class Turns {
  readonly #running = new Set<Promise<unknown>>();
  #lastAlone: Promise<unknown> | undefined;

  async shared<Result>(work: () => Promise<Result>): Promise<Result> {
    while (this.#lastAlone) await this.#lastAlone;
    const running = work();
    this.#running.add(running);
    return running.finally(() => this.#running.delete(running));
  }

  alone<Result>(work: () => Promise<Result>): Promise<Result> {
    const running = Promise.allSettled([this.#lastAlone, ...this.#running]).then(work);
    const ended = Promise.allSettled([running]).then(() => {
      if (this.#lastAlone === ended) this.#lastAlone = undefined;
    });
    this.#lastAlone = ended;
    return running;
  }
}
