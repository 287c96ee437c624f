// The file that Node starts. It runs the child's bundle from V8's code cache, which `require` would not.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import type * as Child from "./main.ts";

const role = process.argv[2] ?? "";
const bundle = join(__dirname, "child.cjs");
const codeCache = join(__dirname, "child.code-cache");

const script = new Script(readFileSync(bundle, "latin1"), {
  filename: bundle,
  cachedData: role === "prepare" ? undefined : readFileSync(codeCache),
});
const child = { exports: {} as typeof Child };
script.runInThisContext()(child, require, __dirname);

child.exports.start({
  role,
  buildDir: __dirname,
  saveCodeCache: () => writeFileSync(codeCache, script.createCachedData()),
});
