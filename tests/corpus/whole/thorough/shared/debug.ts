export const debug = (scope: string, ...details: unknown[]) =>
  console.log(`[debug:${scope}]`, ...details);

/** Logs the real error and gives the model fixed words. */
export const logAndSay = (scope: string, words: string) => (_ctx: unknown, error: unknown) => {
  console.error(`[${scope}] failed`, error);
  return words;
};
