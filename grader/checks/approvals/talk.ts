import { approvalsLab, type Outcome } from "../../course/labs/approvals.ts";
import type { Reply, Talk } from "../../toolbox/index.ts";
import { MemoryStore, paidInvoicesOf } from "./services.ts";

export const talk: Talk = async (world, keep) => {
  const [small, large] = paidInvoicesOf(world);
  const limitCents = small.amountCents;
  const services = { db: world.db, store: new MemoryStore(keep("Store")) };
  const decide = await world.load(approvalsLab, "decide");
  const start = await world.load(approvalsLab, "start");
  return {
    about: `A refund of more than ${dollars(limitCents)} waits for your decision.`,
    suggestions: [large, small].map(({ id }) => `Please refund ${id}, I was charged twice.`),
    send: async ({ customerId, plan, conversationId, text }) =>
      replyOf(await start({ customerId, plan, conversationId, text, limitCents }, services)),
    decide: async (approvalId, decision) => replyOf(await decide(approvalId, decision, services)),
  };
};

function replyOf(outcome: Outcome): Reply {
  if (outcome?.status !== "paused") return { reply: outcome?.reply };
  const asks = (outcome.asks ?? []).map(
    ({ invoiceId, amountCents }) => `Refund ${dollars(amountCents)} for ${invoiceId}?`,
  );
  return { status: "paused", reply: asks.join("\n"), approvalId: outcome.approvalId };
}

function dollars(cents: number): string {
  return `$${(cents / 100).toFixed(2)}`;
}
