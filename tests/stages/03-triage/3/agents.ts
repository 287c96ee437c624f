import { Agent, handoff } from "@openai/agents";
import { z } from "zod";
import { getServiceStatus } from "../01-one-agent/status-tool";
import { listInvoices, requestRefund } from "../02-context/billing-tools";
import type { SupportContext } from "../02-context/context";

export const billingAgent = new Agent<SupportContext>({
  name: "Billing",
  handoffDescription: "Invoices, charges, payments and refunds.",
  instructions: "You answer billing questions.",
  tools: [listInvoices, requestRefund],
});

export const technicalAgent = new Agent<SupportContext>({
  name: "Technical",
  handoffDescription:
    "Errors and outages in the API, the dashboard and webhooks.",
  instructions: "You answer technical questions.",
  tools: [getServiceStatus],
});

export const triageAgent = new Agent<SupportContext>({
  name: "Triage",
  instructions: "Hand each message to the right specialist.",
  handoffs: [billingAgent, technicalAgent],
});
