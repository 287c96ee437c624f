import { Agent, handoff } from "@openai/agents";
import { z } from "zod";
import { getServiceStatus } from "../01-one-agent/status-tool";
import { listInvoices, requestRefund } from "../02-context/billing-tools";
import type { SupportContext } from "../02-context/context";

export const billingAgent = new Agent<SupportContext>({
  name: "Billing",
  // TODO (stage 3): add a handoffDescription that says which messages belong here.
  // TODO (stage 1): replace this function with your instructions, and add the billing tools.
  instructions: () => {
    throw new Error("TODO: write Billing's instructions");
  },
});

export const technicalAgent = new Agent<SupportContext>({
  name: "Technical",
  // TODO (stage 3): add a handoffDescription that says which messages belong here.
  // TODO (stage 1): replace this function with your instructions, and add the status tool.
  instructions: () => {
    throw new Error("TODO: write Technical's instructions");
  },
});

export const triageAgent = new Agent<SupportContext>({
  name: "Triage",
  // TODO (stage 2): replace this function with your instructions, and add the two handoffs.
  // TODO (stage 4): make each handoff take a reason and a priority, and record them.
  instructions: () => {
    throw new Error("TODO: write Triage's instructions");
  },
});
