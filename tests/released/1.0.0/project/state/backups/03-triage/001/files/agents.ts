import assert from "node:assert";
import { Agent, type Handoff, handoff } from "@openai/agents";
import { promptWithHandoffInstructions } from "@openai/agents-core/extensions";
import { z } from "zod";
import { getServiceStatus } from "../01-one-agent/status-tool";
import { listInvoices, requestRefund } from "../02-context/billing-tools";
import type { Plan, SupportContext } from "../02-context/context";

function billingInstructions(plan: Plan): string {
  const basics = "You answer billing questions for Acme Cloud. Look invoices up; never guess.";
  const enterprise = "This is an Enterprise customer: offer a call with their account manager.";
  return promptWithHandoffInstructions(plan === "enterprise" ? `${basics} ${enterprise}` : basics);
}

export const billingAgent = new Agent<SupportContext>({
  name: "Billing",
  handoffDescription: "Invoices, charges, payments, refunds and subscription plans.",
  instructions: ({ context }) => billingInstructions(context.plan),
  tools: [listInvoices, requestRefund],
});

export const technicalAgent = new Agent<SupportContext>({
  name: "Technical",
  handoffDescription: "Errors, outages and how-to questions about the API, dashboard and webhooks.",
  instructions: promptWithHandoffInstructions(
    "You answer technical questions for Acme Cloud. Use your tools; never guess.",
  ),
  tools: [getServiceStatus],
});

const RoutingNote = z.object({
  reason: z.string().describe("Why this specialist should take the message, in one sentence"),
  priority: z.enum(["low", "normal", "high"]),
});

/** A handoff that records why the model chose it. */
function routeTo(specialist: Agent<SupportContext>): Handoff<SupportContext> {
  return handoff(specialist, {
    inputType: RoutingNote,
    onHandoff({ context }, note) {
      assert(note, "A handoff with an inputType is given its input.");
      context.routing.push({ to: specialist.name, ...note });
    },
  });
}

export const triageAgent = new Agent<SupportContext>({
  name: "Triage",
  instructions: promptWithHandoffInstructions(
    "You are Acme Cloud's front desk. Hand each message to the specialist who can resolve it.",
  ),
  handoffs: [routeTo(billingAgent), routeTo(technicalAgent)],
});
