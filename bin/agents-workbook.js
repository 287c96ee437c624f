#!/usr/bin/env node
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureBuild } from "./build-cache.js";

const GRADER_FAULT = 3;

try {
  const { dir } = await ensureBuild();
  /** @type {typeof import("../grader/start.ts")} */
  const { start } = await import(pathToFileURL(join(dir, "start.mjs")).href);
  await start(dir, process.argv.slice(2));
} catch (error) {
  const cause = error instanceof Error ? error.message : String(error);
  const message = `The workbook could not start. Your code is not the cause.\n${cause}`;
  if (process.argv.includes("--json")) console.log(JSON.stringify({ version: 1, error: message }));
  else console.error(message);
  process.exitCode = GRADER_FAULT;
}
