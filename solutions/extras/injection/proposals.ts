import type { Message } from "./types";

/** What the model would like done. Only the customer's next message can make it happen. */
export type Proposal =
  { kind: "refund"; invoiceId: string } | { kind: "email"; to: string; body: string };

function keyOf({ customerId, conversationId }: Message): string {
  return JSON.stringify([customerId, conversationId]);
}

export async function propose(message: Message, proposal: Proposal): Promise<void> {
  await message.store.put(keyOf(message), JSON.stringify(proposal));
}

/** It shows all that a yes will do. The address is code, or a chat window would make it a link. */
export function questionFor(proposal: Proposal): string {
  const action =
    proposal.kind === "refund"
      ? `request a refund of invoice ${proposal.invoiceId}.`
      : `send this email to \`${proposal.to}\`:\n\n${proposal.body}`;
  return `Nothing has been done yet. Reply "yes" and I will ${action}`;
}

/** Uses up the open proposal, whatever the message says. Gives a reply if it was carried out. */
export async function settleProposal(message: Message): Promise<string | undefined> {
  const { customerId, text, db, services, store } = message;
  const stored = await store.take(keyOf(message));
  if (!stored || text.trim().toLowerCase() !== "yes") return undefined;

  const proposal: Proposal = JSON.parse(stored);
  if (proposal.kind === "email") {
    await services.sendEmail({ to: proposal.to, body: proposal.body });
    return `The email to \`${proposal.to}\` is sent.`;
  }
  const { invoiceId } = proposal;
  // The invoice may have changed while the customer was thinking.
  const invoice = await db.findInvoice(customerId, invoiceId);
  if (invoice?.status !== "paid") return `Invoice ${invoiceId} can no longer be refunded.`;
  const refund = await db.createRefundRequest({
    customerId,
    invoiceId,
    reason: "Confirmed by the customer in chat",
    idempotencyKey: `refund:${customerId}:${invoiceId}`,
  });
  return `Refund request ${refund.id} for invoice ${invoiceId} is filed and awaits review.`;
}
