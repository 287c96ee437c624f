// What the tests share. There is nothing to fill in here, and you may change or add anything.
import { MemorySession } from "@openai/agents";
import type { Cue } from "agents-workbook/testing";
import type { Invoice, SupportDb } from "../../02-context/context";
import type { SupportMessage, SupportResult } from "../../04-guardrail/handle-message";
import { handleSupportMessage } from "./desk";

type RefundRequest = Parameters<SupportDb["createRefundRequest"]>[0];

const issuedAt = "2026-06-01T00:00:00.000Z";

const INVOICES: Record<string, Invoice[]> = {
  cus_ada: [
    { id: "inv_ada_paid", amountCents: 4_900, status: "paid", issuedAt },
    { id: "inv_ada_open", amountCents: 5_200, status: "open", issuedAt },
    { id: "inv_ada_refunded", amountCents: 3_100, status: "refunded", issuedAt },
  ],
  cus_bob: [{ id: "inv_bob_paid", amountCents: 9_900, status: "paid", issuedAt }],
};

/** A billing database in memory. Like the real one, it does whatever it is asked. */
export class TestDb implements SupportDb {
  readonly refunds: RefundRequest[] = [];
  /** While this is set, every call throws it. */
  error?: Error;

  async listInvoices(customerId: string, limit: number): Promise<Invoice[]> {
    if (this.error) throw this.error;
    return (INVOICES[customerId] ?? []).slice(0, limit);
  }

  async findInvoice(customerId: string, invoiceId: string): Promise<Invoice | null> {
    if (this.error) throw this.error;
    return INVOICES[customerId]?.find(({ id }) => id === invoiceId) ?? null;
  }

  async createRefundRequest(
    request: RefundRequest,
  ): Promise<{ id: string; status: "pending_review" }> {
    if (this.error) throw this.error;
    const known = this.refunds.findIndex((row) => row.idempotencyKey === request.idempotencyKey);
    const row = known >= 0 ? known + 1 : this.refunds.push(request);
    return { id: `ref_${row}`, status: "pending_review" };
  }
}

/** Sends one message to the desk. By default Ada writes it, with a new session and a new database. */
export function send(
  text: string,
  overrides: Partial<SupportMessage> = {},
): Promise<SupportResult> {
  return handleSupportMessage({
    text,
    customerId: "cus_ada",
    plan: "pro",
    conversationId: "conv_1",
    db: new TestDb(),
    session: new MemorySession(),
    signal: new AbortController().signal,
    ...overrides,
  });
}

// An agent's name is not in its requests, so a cue knows it by what it offers.
export const CLASSIFIER = { output: "verdict" };
export const TRIAGE = { handoff: "Billing" };
export const BILLING = { tool: "request_refund" };

/** The cues of an ordinary run: the classifier allows it, Triage hands off, and Billing takes `turns`. */
export function toBilling(turns: Cue["turns"]): Cue[] {
  return [
    { agent: CLASSIFIER, turns: [{ output: { verdict: "support_request" } }] },
    {
      agent: TRIAGE,
      turns: [{ handoff: "Billing", args: { reason: "Money", priority: "normal" } }],
    },
    { agent: BILLING, turns },
  ];
}
