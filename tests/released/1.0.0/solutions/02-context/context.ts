// The types that every later step shares. There is nothing to fill in here.

export type Plan = "free" | "pro" | "enterprise";

export interface Invoice {
  id: string;
  amountCents: number;
  status: "paid" | "open" | "refunded";
  issuedAt: string;
}

/** Acme's billing database. It trusts its caller, and does whatever it is asked. */
export interface SupportDb {
  /** Newest first. */
  listInvoices(customerId: string, limit: number): Promise<Invoice[]>;
  /** Gives `null` unless that customer has that invoice. */
  findInvoice(customerId: string, invoiceId: string): Promise<Invoice | null>;
  /** Files a refund for any invoice. A repeated `idempotencyKey` gives the first record back. */
  createRefundRequest(request: {
    customerId: string;
    invoiceId: string;
    reason: string;
    idempotencyKey: string;
  }): Promise<{ id: string; status: "pending_review" }>;
}

/** What your code knows during one run. The model never sees it. */
export interface SupportContext {
  /** The customer who is logged in. */
  customerId: string;
  plan: Plan;
  conversationId: string;
  db: SupportDb;
  /** One record for each handoff, from step 3 on. */
  routing: { to: string; reason: string; priority: "low" | "normal" | "high" }[];
  /** For nested runs, in step 8. */
  signal?: AbortSignal;
}
