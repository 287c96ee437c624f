import { type Check, inStages } from "../../toolbox/index.ts";
import { arenaChecks } from "./arena.ts";
import { docsTool } from "./docs-tool.ts";
import { agentsStillWork, noLeaks, nothingToOpenAI, usesGateway } from "./runner.ts";

export const checks: Check[] = inStages(
  [usesGateway],
  [nothingToOpenAI, noLeaks],
  [agentsStillWork],
  [docsTool],
  arenaChecks,
);
