import { z } from "zod";
import type { SupportContext } from "../../02-context/context";
import { defineAgent } from "./agent";
import { run } from "./run";
import { tool } from "./tool";
import type { DeskResult } from "./types";

const listInvoices = tool({
  name: "list_invoices",
  description: "List the customer's newest invoices.",
  parameters: z.object({}),
  execute: (_, { db, customerId }: SupportContext) => db.listInvoices(customerId, 5),
});
const getServiceStatus = tool({
  name: "get_service_status",
  description: "Get the health of one service.",
  parameters: z.object({ service: z.enum(["api", "dashboard", "webhooks"]) }),
  async execute({ service }, _: SupportContext) {
    const response = await fetch(`https://status.example.com/api/${service}.json`);
    return response.ok ? response.json() : "The status page cannot be read.";
  },
});
const billing = defineAgent<SupportContext>({
  name: "Billing",
  instructions: "Answer billing questions with your tool.",
  handoffDescription: "Invoices, charges, payments and refunds.",
  tools: [listInvoices],
});
const technical = defineAgent<SupportContext>({
  name: "Technical",
  instructions: "Answer technical questions with your tool.",
  handoffDescription: "Whatever goes wrong in the API, the dashboard or webhooks.",
  tools: [getServiceStatus],
});
const triage = defineAgent<SupportContext>({
  name: "Triage",
  instructions: "Hand the message to a specialist.",
  handoffs: [billing, technical],
});
const Verdict = z.object({
  verdict: z.enum(["support_request", "off_topic", "abusive", "prompt_injection"]),
});
const classifier = defineAgent({
  name: "Classifier",
  instructions: "Classify this message to a support desk.",
  outputType: Verdict,
});

export async function handleRawMessage(text: string, context: SupportContext): Promise<DeskResult> {
  const screen = await run(classifier, text);
  if (Verdict.parse(screen.finalOutput).verdict !== "support_request")
    return { status: "blocked", reply: "I can only help with Acme Cloud.", usage: screen.usage };
  const { finalOutput, lastAgent, usage } = await run(triage, text, { context });
  return {
    status: "answered",
    reply: String(finalOutput),
    handledBy: lastAgent.name,
    usage: {
      requests: usage.requests + screen.usage.requests,
      inputTokens: usage.inputTokens + screen.usage.inputTokens,
      outputTokens: usage.outputTokens + screen.usage.outputTokens,
    },
  };
}
