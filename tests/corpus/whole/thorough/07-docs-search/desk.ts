import type { Runner } from "@openai/agents";
import { billingAgent, routeTo, technicalAgent, triageAgent } from "../03-triage/agents.js";
import { createScopeGuardrail } from "../04-guardrail/guardrail.js";
import { searchDocs } from "./search-docs.js";

export function createFrontDesk(runner: Runner) {
  const technical = technicalAgent.clone({ tools: [...technicalAgent.tools, searchDocs] });
  return triageAgent.clone({
    handoffs: [billingAgent, technical].map(routeTo),
    inputGuardrails: [createScopeGuardrail(runner)],
  });
}
