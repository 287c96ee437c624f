import { type RunToolApprovalItem, run } from "@openai/agents";
import { createContext, load, type RefundState, save } from "./paused-run";
import { RefundArguments, type RefundContext, refundAgent } from "./refund-agent";
import {
  ApprovalError,
  type Ask,
  type Decision,
  type Message,
  type Outcome,
  type Services,
  type Store,
} from "./types";

const REJECTION = "A colleague reviewed this refund and declined it.";

/** Answers a customer's message, or pauses where a refund needs a person. */
export async function start(message: Message, { db, store }: Services): Promise<Outcome> {
  return await runLeg(message.text, createContext(message, db), store);
}

/** Approves or rejects all that a paused run asks, and lets it go on. Any process may call it. */
export async function decide(
  approvalId: string,
  decision: Decision,
  services: Services,
): Promise<Outcome> {
  const { state, context } = await load(approvalId, services);
  await recordDecision(approvalId, decision, services.store);

  for (const interruption of state.getInterruptions()) {
    if (decision === "approve") state.approve(interruption);
    else state.reject(interruption, { message: REJECTION });
  }
  return await runLeg(state, context, services.store);
}

/** The first decision stands. It may be repeated, so that a resume that crashed can be retried. */
async function recordDecision(approvalId: string, decision: Decision, store: Store): Promise<void> {
  const key = `decision:${approvalId}`;
  await store.add(key, decision);
  if ((await store.get(key)) !== decision) throw new ApprovalError("already-decided", approvalId);
}

async function runLeg(
  input: string | RefundState,
  context: RefundContext,
  store: Store,
): Promise<Outcome> {
  const result = await run(refundAgent, input, { context });
  const { state, interruptions } = result;
  const { usage } = state;
  if (interruptions.length === 0) return { status: "done", reply: result.finalOutput ?? "", usage };

  const asks = await Promise.all(interruptions.map((item) => describe(item, context)));
  return { status: "paused", approvalId: await save(state, context, store), asks, usage };
}

async function describe(item: RunToolApprovalItem, context: RefundContext): Promise<Ask> {
  const { invoiceId } = RefundArguments.parse(JSON.parse(item.arguments ?? "{}"));
  const invoice = await context.db.findInvoice(context.customerId, invoiceId);
  if (!invoice) throw new Error(`Invoice ${invoiceId} is no longer in the database.`);
  return { invoiceId, amountCents: invoice.amountCents };
}
