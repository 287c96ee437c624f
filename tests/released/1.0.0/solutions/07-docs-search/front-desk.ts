import { Handoff } from "@openai/agents";
import { technicalAgent, triageAgent } from "../03-triage/agents";
import { supportScopeGuardrail } from "../04-guardrail/guardrail";
import { searchDocs } from "./search-docs";

const technicalWithDocs = technicalAgent.clone({ tools: [...technicalAgent.tools, searchDocs] });

/** Triage behind the guardrail, handing off to a Technical that can search the docs. */
export const frontDesk = triageAgent.clone({
  inputGuardrails: [supportScopeGuardrail],
  // A handoff holds its agent, so Technical's needs a clone too. The clone keeps its onHandoff.
  handoffs: triageAgent.handoffs.map((route) =>
    route instanceof Handoff && route.agentName === technicalAgent.name
      ? route.clone({ agent: technicalWithDocs })
      : route,
  ),
});
