import { Agent, handoff, type RunContext } from "@openai/agents";
import { promptWithHandoffInstructions } from "@openai/agents-core/extensions";
import { z } from "zod";
import { getServiceStatus } from "../01-one-agent/status-tool.js";
import { listInvoices, requestRefund } from "../02-context/billing-tools.js";
import type { SupportContext } from "../02-context/context.js";

export const billingAgent = new Agent<SupportContext>({
  name: "Billing",
  handoffDescription:
    "Pick this colleague whenever the customer is writing about money: their invoices, a charge they do not recognise, a payment that failed, or getting a refund. Not for outages or API errors.",
  instructions: ({ context }) =>
    promptWithHandoffInstructions(
      `You are Acme Cloud's billing specialist. Look invoices up before you talk about them, never invent amounts, and never promise money: refunds are reviewed by a person.${context.plan === "enterprise" ? " This customer is on the enterprise plan, so mention that their account manager can help too." : ""}`,
    ),
  tools: [listInvoices, requestRefund],
});

export const technicalAgent = new Agent<SupportContext>({
  name: "Technical",
  handoffDescription:
    "Pick this colleague when something is broken, slow or confusing in the API, the dashboard or webhooks, or the customer wants to know how to do something. They cannot see invoices or give refunds.",
  instructions: promptWithHandoffInstructions(
    "You are Acme Cloud's technical specialist. Check the status of the service before you say anything about its health. Use your tools rather than your memory, and pass on what they say faithfully.",
  ),
  tools: [getServiceStatus],
});

const Ticket = z.object({
  routing_reason: z
    .string()
    .min(1)
    .describe("One sentence on why this specialist is the right one, and how urgent it is"),
  urgency_level: z.enum(["low", "normal", "high"]).describe("How urgent this is for the customer"),
});

export const routeTo = (agent: Agent<SupportContext>) =>
  handoff(agent, {
    inputType: Ticket,
    onHandoff: (rc: RunContext<SupportContext>, input) => {
      if (!input) throw new Error("A handoff without a ticket");
      rc.context.routing.push({
        to: agent.name,
        reason: input.routing_reason,
        priority: input.urgency_level,
      });
    },
  });

export const triageAgent = new Agent<SupportContext>({
  name: "Triage",
  instructions: promptWithHandoffInstructions(
    "You are the front desk of Acme Cloud support. Read the customer's message, work out who is best placed to help, and transfer them straight away. Do not try to answer yourself.",
  ),
  handoffs: [billingAgent, technicalAgent].map(routeTo),
});
