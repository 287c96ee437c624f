// A module hook that refuses what the testing library must never load.
const HEAVY = /node_modules\/(esbuild|tsx|pg|@electric-sql|vitest|@openai)\/|\/grader\/|\/kit\.js$/;

/** @type {import("node:module").LoadHook} */
export function load(url, context, next) {
  if (HEAVY.test(url)) throw new Error(`The testing library loaded ${url}`);
  return next(url, context);
}
