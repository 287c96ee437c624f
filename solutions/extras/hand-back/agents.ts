import { type Agent, Handoff, handoff } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { billingAgent, technicalAgent, triageAgent } from "../../03-triage/agents";
import { supportScopeGuardrail } from "../../04-guardrail/guardrail";

/** Triage has recorded two routes when it has had its second try. A third would be a loop. */
const MAX_ROUTES = 2;

export class PingPongError extends Error {}

/** A run may start at any of the three, and only the first agent's input guardrails run. */
function screened(agent: Agent<SupportContext>): Agent<SupportContext> {
  return agent.clone({ inputGuardrails: [supportScopeGuardrail] });
}

export const triage = screened(triageAgent);
export const billing = screened(billingAgent);
export const technical = screened(technicalAgent);

const handBack = handoff(triage, {
  toolDescriptionOverride: "Hand back to Triage when the customer moves on to another subject.",
  onHandoff({ context }) {
    if (context.routing.length >= MAX_ROUTES) {
      throw new PingPongError("No agent keeps the message.");
    }
  },
});

// The agents refer to each other, so their handoffs can be set only once all three exist.
billing.handoffs = [handBack];
technical.handoffs = [handBack];
triage.handoffs = triageAgent.handoffs
  .filter((route) => route instanceof Handoff)
  .map((route) => route.clone({ agent: route.agentName === technical.name ? technical : billing }));
