// Step 8's agents, from the earlier steps.
import { Handoff, type Tool } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { billingAgent, technicalAgent, triageAgent } from "../../03-triage/agents";
import { supportScopeGuardrail } from "../../04-guardrail/guardrail";
import { searchDocs } from "../../07-docs-search/search-docs";

const TOOL_TIMEOUT_MS = 5_000;
const RESEARCH_TIMEOUT_MS = 30_000;

/** A time limit ends the wait, and not the work, so the notice must not say that the work failed. */
function limited(tool: Tool<SupportContext>, timeoutMs = TOOL_TIMEOUT_MS): Tool<SupportContext> {
  if (tool.type !== "function") return tool;
  const notice = "No answer came in time, so the outcome is unknown. Asking again is safe.";
  return { ...tool, timeoutMs, timeoutErrorFunction: () => notice };
}

const specialists = [
  billingAgent.clone({ tools: billingAgent.tools.map((tool) => limited(tool)) }),
  technicalAgent.clone({
    tools: [
      ...technicalAgent.tools
        .filter(({ name }) => name !== searchDocs.name)
        .map((tool) => limited(tool)),
      limited(searchDocs, RESEARCH_TIMEOUT_MS),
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
