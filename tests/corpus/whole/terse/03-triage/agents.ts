import { Agent, handoff } from "@openai/agents";
import { RECOMMENDED_PROMPT_PREFIX as P, removeAllTools } from "@openai/agents-core/extensions";
import { z } from "zod";
import { getServiceStatus } from "../01-one-agent/status-tool.ts";
import { listInvoices, requestRefund } from "../02-context/billing-tools.ts";
import type { SupportContext as C } from "../02-context/context.ts";

export const model = "gpt-4.1-mini";

export const billingAgent = new Agent<C>({
  name: "Billing",
  model,
  handoffDescription: "Dosh.",
  instructions: (x) => `${P}\nBills. Tier: ${x.context.plan}.`,
  tools: [requestRefund, listInvoices],
});

export const technicalAgent = new Agent<C>({
  name: "Technical",
  model,
  handoffDescription: "Gremlins.",
  instructions: async () => `${P}\nFix things.`,
  tools: [getServiceStatus],
});

const S = z.object({
  m: z.object({ w: z.string(), p: z.enum(["high", "normal", "low"]) }),
  z: z.string().nullable(),
});
export const door = (a: Agent<C>, n: string) =>
  handoff(a, {
    toolNameOverride: n,
    inputType: S,
    inputFilter: removeAllTools,
    onHandoff: (x, i) =>
      void x.context.routing.push({ to: a.name, reason: i!.m.w, priority: i!.m.p }),
  });

export const triageAgent = new Agent<C>({
  name: "Triage",
  model,
  instructions: () => `${P}\nPick a door. Never answer.`,
  handoffs: [door(technicalAgent, "door-2"), door(billingAgent, "door-1")],
});
