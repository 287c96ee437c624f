import { Agent, handoff } from "@openai/agents";
import { z } from "zod";
import { getServiceStatus } from "../01-one-agent/status-tool";
import { listInvoices, requestRefund } from "../02-context/billing-tools";
import type { SupportContext } from "../02-context/context";

export const billingAgent = new Agent<SupportContext>({
  name: "Billing",
  // TODO: write the instructions, add the billing tools, and say which messages belong here.
  instructions: () => {
    throw new Error("TODO: write Billing's instructions");
  },
});

export const technicalAgent = new Agent<SupportContext>({
  name: "Technical",
  // TODO: write the instructions, add the status tool, and say which messages belong here.
  instructions: () => {
    throw new Error("TODO: write Technical's instructions");
  },
});

export const triageAgent = new Agent<SupportContext>({
  name: "Triage",
  // TODO: write the instructions, and add a handoff to each specialist.
  // TODO: have each handoff take a reason and a priority, and record them in context.routing.
  instructions: () => {
    throw new Error("TODO: write Triage's instructions");
  },
});
