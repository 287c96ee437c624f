import type { Check } from "../../toolbox/index.ts";
import { enterpriseInstructions, handoffPrefix, teamChecks } from "./agents.ts";
import { routingChecks } from "./routing.ts";
import { evalChecks, rejectsNoHandoff } from "./routing-eval.ts";

export const checks: Check[] = [
  ...teamChecks,
  ...routingChecks,
  ...evalChecks,
  handoffPrefix,
  enterpriseInstructions,
  rejectsNoHandoff,
];
