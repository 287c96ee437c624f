import { type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import type { SupportContext } from "./context.ts";

type X = RunContext<SupportContext>;
const J = JSON.stringify;
const cap = async <T>(p: Promise<T>): Promise<T> => {
  let t: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([
      p,
      new Promise<never>((_, no) => (t = setTimeout(no, 4000, new Error("db slow")))),
    ]);
  } finally {
    clearTimeout(t);
  }
};
const errorFunction = (_: unknown, e: unknown) => (
  console.error(e), J({ ok: false, why: "Ledger is away. Try later." })
);

export const listInvoices = tool({
  name: "list_invoices",
  description: "The caller's latest bills.",
  parameters: z.object({ o: z.object({ n: z.number().int().nullable() }).nullable().optional() }),
  errorFunction,
  async execute({ o }, x?: X) {
    const c = x!.context;
    const l = await cap(c.db.listInvoices(c.customerId, Math.min(8, Math.max(3, o?.n ?? 3))));
    return J({
      rows: l.map((i) => ({
        ref: i.id,
        usd: `$${(i.amountCents / 100).toFixed(2)}`,
        st: i.status,
        on: i.issuedAt.slice(0, 10),
      })),
    });
  },
});

export const requestRefund = tool({
  name: "request_refund",
  description: "Ask for the money back on one bill.",
  parameters: z.object({
    r: z.object({
      i: z.string().describe("invoice id"),
      y: z.string().nullable().describe("reason"),
    }),
  }),
  errorFunction,
  async execute({ r: { i, y } }, x?: X) {
    const { db, customerId, conversationId } = x!.context;
    const v = await cap(db.findInvoice(customerId, i));
    if (v?.status !== "paid")
      return J({ ok: false, why: v ? `That bill is ${v.status}.` : "No such bill of yours." });
    const f = await cap(
      db.createRefundRequest({
        customerId,
        invoiceId: v.id,
        reason: y ?? "-",
        idempotencyKey: J([customerId, conversationId, v.id]),
      }),
    );
    return J({
      ok: true,
      ticket: f.id,
      ref: v.id,
      usd: `$${(v.amountCents / 100).toFixed(2)}`,
      next: "A human has yet to sign it off.",
    });
  },
});
