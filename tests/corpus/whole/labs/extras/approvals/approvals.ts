import { randomUUID } from "node:crypto";
import { RunContext, RunState, run, Usage } from "@openai/agents";
import { z } from "zod";
import { type RefundContext, refundAgent } from "./refund-agent";
import {
  ApprovalError,
  type Ask,
  type Decision,
  type Message,
  type Outcome,
  type Services,
} from "./types";

const Saved = z.object({
  who: z.object({
    customerId: z.string(),
    plan: z.enum(["free", "pro", "enterprise"]),
    conversationId: z.string(),
    limitCents: z.number(),
  }),
  spent: z.object({
    requests: z.number(),
    inputTokens: z.number(),
    outputTokens: z.number(),
    totalTokens: z.number(),
  }),
  state: z.string(),
});
type Who = z.infer<typeof Saved>["who"];

function liveContext(who: Who, { db }: Services) {
  const context = { ...who, db, routing: [], toJSON: () => ({}) };
  return new RunContext<RefundContext>(context);
}

async function leg(
  input: string | RunState<RefundContext, typeof refundAgent>,
  who: Who,
  services: Services,
  context?: RunContext<RefundContext>,
): Promise<Outcome> {
  const result = await run(refundAgent, input, { context });
  const usage = result.state.usage;
  if (result.interruptions.length === 0)
    return { status: "done", reply: result.finalOutput ?? "", usage };
  const asks: Ask[] = [];
  for (const invoiceId of new Set<string>(
    result.interruptions.map((i) => JSON.parse(i.arguments ?? "{}").invoiceId),
  )) {
    const invoice = await services.db.findInvoice(who.customerId, invoiceId);
    if (invoice) asks.push({ invoiceId, amountCents: invoice.amountCents });
  }
  const approvalId = randomUUID();
  const saved = Saved.parse({ who, spent: usage, state: result.state.toString() });
  await services.store.add(`run/${approvalId}`, JSON.stringify(saved));
  return { status: "paused", approvalId, asks, usage };
}

/** Answers a customer's message, or pauses where a refund needs a person. */
export async function start(message: Message, services: Services): Promise<Outcome> {
  const { customerId, plan, conversationId, limitCents } = message;
  const who = { customerId, plan, conversationId, limitCents };
  return await leg(message.text, who, services, liveContext(who, services));
}

async function load(approvalId: string, services: Services) {
  const text = await services.store.get(`run/${approvalId}`);
  if (text === undefined) throw new ApprovalError("unknown", approvalId);
  try {
    const { who, spent, state } = Saved.parse(JSON.parse(text));
    const context = liveContext(who, services);
    context.usage.add(new Usage(spent));
    return { who, state: await RunState.fromStringWithContext(refundAgent, state, context) };
  } catch (cause) {
    throw new ApprovalError("damaged", approvalId, { cause });
  }
}

/** Approves or rejects all that a paused run asks, and lets it go on. Any process may call it. */
export async function decide(
  approvalId: string,
  decision: Decision,
  services: Services,
): Promise<Outcome> {
  const { who, state } = await load(approvalId, services);
  if (!(await services.store.add(`decision/${approvalId}`, decision))) {
    throw new ApprovalError("already-decided", approvalId);
  }
  for (const item of state.getInterruptions()) {
    if (decision === "approve") state.approve(item);
    else state.reject(item, { message: "A colleague declined this refund." });
  }
  return await leg(state, who, services);
}
