import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";

export interface CachedBundle<Exports> {
  exports: Exports;
  /** Keeps the code of every function that has run so far. */
  saveCodeCache(): void;
}

/** Runs one of a build's bundles from V8's code cache, which `require` would not. */
export function runBundle<Exports>(
  buildDir: string,
  name: "child" | "cli",
  { hasCodeCache = true } = {},
): CachedBundle<Exports> {
  const bundle = join(buildDir, `${name}.cjs`);
  const codeCache = join(buildDir, `${name}.code-cache`);
  const script = new Script(readFileSync(bundle, "latin1"), {
    filename: bundle,
    cachedData: hasCodeCache ? readFileSync(codeCache) : undefined,
  });
  const module = { exports: {} as Exports };
  script.runInThisContext()(module, createRequire(bundle), buildDir);
  return {
    exports: module.exports,
    saveCodeCache: () => writeFileSync(codeCache, script.createCachedData()),
  };
}
