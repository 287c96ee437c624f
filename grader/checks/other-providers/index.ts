import type { Check } from "../../toolbox/index.ts";
import { arenaChecks } from "./arena.ts";
import { docsTool } from "./docs-tool.ts";
import { runnerChecks } from "./runner.ts";

export const checks: Check[] = [...runnerChecks, docsTool, ...arenaChecks];
