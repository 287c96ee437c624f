import { enterpriseInstructions, handoffPrefix, teamChecks } from "./03-triage/agents.ts";
import { routingChecks } from "./03-triage/routing.ts";
import { evalChecks, rejectsNoHandoff } from "./03-triage/routing-eval.ts";
import type { Check } from "./check.ts";

export const checks: Check[] = [
  ...teamChecks,
  ...routingChecks,
  ...evalChecks,
  handoffPrefix,
  enterpriseInstructions,
  rejectsNoHandoff,
];
