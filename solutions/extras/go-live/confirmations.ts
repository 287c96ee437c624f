// A refund that waits is a row, and not a paused run. So it outlives a restart, and a change of agents.
import { randomUUID } from "node:crypto";
import { assistant } from "@openai/agents";
import type pg from "pg";
import type { Invoice, SupportDb } from "../../02-context/context";
import { Refusal } from "../streaming/admit";
import type { Confirmation, Decision, LiveServices } from "./types";

const AS_CONFIRMATION = `id, invoice_id AS "invoiceId", amount_cents AS "amountCents"`;

interface Choice {
  customerId: string;
  conversationId: string;
  id: string;
  decision: Decision;
}

interface Decided extends Confirmation {
  reason: string;
  decision: Decision;
  /** Null until the decision has been carried out. */
  reply: string | null;
}

/** Stores a refund that waits. If this invoice has one already, that one is given again. */
export async function propose(
  pool: pg.Pool,
  conversationId: string,
  invoice: Invoice,
  reason: string,
): Promise<Confirmation> {
  const { rows } = await pool.query(
    `INSERT INTO refund_confirmations (id, conversation_id, invoice_id, amount_cents, reason)
     VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (conversation_id, invoice_id) WHERE reply IS NULL DO UPDATE SET reason = $5
     RETURNING ${AS_CONFIRMATION}`,
    [randomUUID(), conversationId, invoice.id, invoice.amountCents, reason],
  );
  return rows[0];
}

export async function waitingIn(pool: pg.Pool, conversationId: string): Promise<Confirmation[]> {
  const { rows } = await pool.query<Confirmation>(
    `SELECT ${AS_CONFIRMATION} FROM refund_confirmations
     WHERE conversation_id = $1 AND reply IS NULL ORDER BY created_at`,
    [conversationId],
  );
  return rows;
}

/** The first decision stands. It may be repeated, so one that failed halfway can be finished. */
export async function decide(choice: Choice, services: LiveServices): Promise<string> {
  const { customerId, conversationId, id, decision } = choice;
  const { pool, db } = services;
  const { rows } = await pool.query<Decided>(
    `UPDATE refund_confirmations SET decision = coalesce(decision, $3)
     WHERE id = $1 AND conversation_id = $2
     RETURNING ${AS_CONFIRMATION}, reason, decision, reply`,
    [id, conversationId, decision],
  );
  const [decided] = rows;
  if (!decided) throw new Refusal(404, "This conversation has no such confirmation.");
  if (decided.decision !== decision) throw new Refusal(410, "You have already decided otherwise.");
  if (decided.reply) return decided.reply;

  const reply =
    decision === "approve"
      ? await fileRefund(db, customerId, decided)
      : `Invoice ${decided.invoiceId} will not be refunded.`;
  // So that the history shows it, and the model knows it in the next turn.
  await services.openSession(conversationId).addItems([assistant(reply)]);
  await pool.query("UPDATE refund_confirmations SET reply = $2 WHERE id = $1", [id, reply]);
  return reply;
}

async function fileRefund(
  db: SupportDb,
  customerId: string,
  { invoiceId, reason }: Decided,
): Promise<string> {
  // Looked up again, because days may have passed.
  const invoice = await db.findInvoice(customerId, invoiceId);
  if (invoice?.status !== "paid") return `Invoice ${invoiceId} can no longer be refunded.`;
  const idempotencyKey = `refund:${customerId}:${invoiceId}`;
  const refund = await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey });
  return `Refund request ${refund.id} for invoice ${invoiceId} is filed and awaits review.`;
}
