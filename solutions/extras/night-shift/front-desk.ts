import { type Agent, Handoff, type Tool } from "@openai/agents";
import { getServiceStatus } from "../../01-one-agent/status-tool";
import type { SupportContext } from "../../02-context/context";
import { billingAgent, technicalAgent, triageAgent } from "../../03-triage/agents";
import { supportScopeGuardrail } from "../../04-guardrail/guardrail";
import { searchDocs } from "../../07-docs-search/search-docs";
import { steadyGuardrail } from "./provider";
import { escalateToHuman } from "./ticketing";

const LOOKUP_TIMEOUT_MS = 3_000;
const RESEARCH_TIMEOUT_MS = 30_000;

/** A customer may ask any of the three for a person. */
function onNightDuty(
  agent: Agent<SupportContext>,
  tools: Tool<SupportContext>[] = agent.tools,
): Agent<SupportContext> {
  return agent.clone({
    tools: [...tools, escalateToHuman],
    toolUseBehavior: { stopAtToolNames: [escalateToHuman.name] },
  });
}

const specialists = [
  // Its tools need no time limit here: steadyDb gives each query one.
  onNightDuty(billingAgent),
  onNightDuty(technicalAgent, [
    { ...getServiceStatus, timeoutMs: LOOKUP_TIMEOUT_MS },
    { ...searchDocs, timeoutMs: RESEARCH_TIMEOUT_MS },
  ]),
];

export const frontDesk = onNightDuty(triageAgent).clone({
  inputGuardrails: [steadyGuardrail(supportScopeGuardrail)],
  handoffs: triageAgent.handoffs.map((route) =>
    route instanceof Handoff
      ? route.clone({ agent: specialists.find(({ name }) => name === route.agentName) })
      : route,
  ),
});
