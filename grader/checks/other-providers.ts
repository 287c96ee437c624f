import type { Check } from "./check.ts";
import { arenaChecks } from "./other-providers/arena.ts";
import { docsTool } from "./other-providers/docs-tool.ts";
import { runnerChecks } from "./other-providers/runner.ts";

export const checks: Check[] = [...runnerChecks, docsTool, ...arenaChecks];
