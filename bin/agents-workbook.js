#!/usr/bin/env node
import { createRequire } from "node:module";
import { join } from "node:path";
import { ensureBuild } from "./build-cache.js";

const GRADER_FAULT = 3;

try {
  const { dir } = await ensureBuild();
  /** @type {typeof import("../grader/cli/launch.ts")} */
  const { start } = createRequire(import.meta.url)(join(dir, "start.cjs"));
  await start(dir, process.argv.slice(2));
} catch (error) {
  const cause = error instanceof Error ? error.message : String(error);
  const message = `The workbook could not start. Your code is not the cause.\n${cause}`;
  if (process.argv.includes("--json")) console.log(JSON.stringify({ version: 1, error: message }));
  else console.error(message);
  process.exitCode = GRADER_FAULT;
}
