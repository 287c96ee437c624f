/** Libraries keep one copy of themselves under such names, and set them on first use. */
const LIBRARIES_OWN =
  /^(Symbol\((openai\.|undici\.|nodejs\.|.*interceptor|xhr\)|fetch\)|websocket\)|.*msw|.*matchers-object)|__zod)/i;

/** Gives the function that removes the globals that have been added since, so each check starts alike. */
export function noteGlobals(): () => void {
  const known = new Set(Reflect.ownKeys(globalThis));
  return () => {
    for (const key of Reflect.ownKeys(globalThis)) {
      if (!known.has(key) && !LIBRARIES_OWN.test(String(key)))
        Reflect.deleteProperty(globalThis, key);
    }
  };
}
