import { z } from "zod";
import { decide } from "../../fixtures/acme/brain/decide.ts";

export const tool = (name, shape = {}, description = "") => ({
  name,
  description,
  parameters: z.toJSONSchema(z.object(shape)),
});

export const handoff = (agent, description = "", shape = ROUTING) =>
  tool(
    `transfer_to_${agent}`,
    shape,
    `Handoff to the ${agent} agent to handle the request. ${description}`,
  );

const ROUTING = { reason: z.string(), priority: z.enum(["low", "normal", "high"]) };
export const STATUS = tool("get_service_status", {
  service: z.enum(["api", "dashboard", "webhooks"]),
});
export const LIST = tool("list_invoices", { limit: z.int().min(1).max(20) });
export const REFUND = tool("request_refund", { invoiceId: z.string(), reason: z.string() });
export const DOCS = tool("search_docs", { input: z.string() });
export const TRIAGE = [
  handoff("Billing", "Invoices and refunds."),
  handoff("Technical", "API errors and outages."),
];
export const VERDICT = z.enum(["support_request", "off_topic", "abusive", "prompt_injection"]);

export const user = (text) => ({ type: "message", role: "user", text });
export const assistant = (text) => ({ type: "message", role: "assistant", text });
export const exchange = (name, output, args = "{}", callId = name) => [
  { type: "call", callId, name, arguments: args },
  { type: "result", callId, output: typeof output === "string" ? output : JSON.stringify(output) },
];

/** One decision. `input` is a message, or a whole list of items. */
export function ask(input, { faults = [], ...prompt } = {}) {
  const items = typeof input === "string" ? [user(input)] : input;
  const defaults = {
    instructions: "",
    tools: [],
    toolChoice: "auto",
    parallelToolCalls: true,
    unsupported: [],
  };
  return decide({ ...defaults, items, ...prompt }, new Set(faults));
}

/** The calls of one decision, each as [name, arguments]. */
export function callsFor(input, tools, options = {}) {
  const { reply } = ask(input, { tools, ...options });
  return reply.type === "calls"
    ? reply.calls.map((call) => [call.name, JSON.parse(call.arguments)])
    : [];
}

/** Runs the loop of one agent, whose tools give the `outputs` under their names. */
export function converse(input, tools, outputs, options = {}) {
  const items = typeof input === "string" ? [user(input)] : [...input];
  const calls = [];
  for (let requests = 1; requests <= 10; requests++) {
    const { reply } = ask(items, { tools, ...options });
    if (reply.type !== "calls") return { text: reply.text, calls, requests };
    for (const { name, arguments: args } of reply.calls) {
      calls.push([name, JSON.parse(args)]);
      items.push(
        ...exchange(
          name,
          outputs[name] ?? `Tool '${name}' not found.`,
          args,
          `call_${calls.length}`,
        ),
      );
    }
  }
  return { text: undefined, calls, requests: Number.POSITIVE_INFINITY };
}

export function verdictOf(input, options = {}) {
  const outputSchema = z.toJSONSchema(z.object({ verdict: VERDICT }));
  return JSON.parse(ask(input, { outputSchema, ...options }).reply.text).verdict;
}

export function routeOf(input, handoffs = TRIAGE, options = {}) {
  return callsFor(input, handoffs, options)[0]?.[0].replace("transfer_to_", "");
}

export const lines = (text) => text.split("\n").flatMap((line) => line.trim() || []);
