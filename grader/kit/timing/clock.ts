/** Does `work` with `Date` running ahead. Timers are left alone. */
export async function withClockAhead<Value>(
  aheadMs: number,
  work: () => Promise<Value>,
): Promise<Value> {
  const RealDate = Date;
  const now = (): number => RealDate.now() + aheadMs;
  globalThis.Date = new Proxy(RealDate, {
    get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
    construct: (target, args, subclass) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
  });
  try {
    return await work();
  } finally {
    globalThis.Date = RealDate;
  }
}
