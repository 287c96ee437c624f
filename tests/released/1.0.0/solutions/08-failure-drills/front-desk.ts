import { Handoff, type Tool } from "@openai/agents";
import type { SupportContext } from "../02-context/context";
import { billingAgent, technicalAgent, triageAgent } from "../03-triage/agents";
import { supportScopeGuardrail } from "../04-guardrail/guardrail";
import { searchDocs } from "../07-docs-search/search-docs";

const LOOKUP_TIMEOUT_MS = 2_000;
/** The researcher waits for a model, which takes far longer than a database or a status page. */
const RESEARCH_TIMEOUT_MS = 30_000;

function withTimeout(tools: Tool<SupportContext>[], timeoutMs: number): Tool<SupportContext>[] {
  return tools.map((tool) => ({ ...tool, timeoutMs }));
}

const specialists = [
  billingAgent.clone({ tools: withTimeout(billingAgent.tools, LOOKUP_TIMEOUT_MS) }),
  technicalAgent.clone({
    tools: [
      ...withTimeout(technicalAgent.tools, LOOKUP_TIMEOUT_MS),
      ...withTimeout([searchDocs], RESEARCH_TIMEOUT_MS),
    ],
  }),
];

/** Triage behind the guardrail, handing off to specialists whose tools cannot hang. */
export const frontDesk = triageAgent.clone({
  inputGuardrails: [supportScopeGuardrail],
  handoffs: triageAgent.handoffs.map((route) =>
    route instanceof Handoff
      ? route.clone({ agent: specialists.find(({ name }) => name === route.agentName) })
      : route,
  ),
});
