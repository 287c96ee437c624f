import { setImmediate as nextTurn } from "node:timers/promises";
import { type Invoice, show, type World } from "../../toolbox/index.ts";

export type PaidInvoices = [small: Invoice, large: Invoice, largest: Invoice];

/** The logged-in customer's, cheapest first. */
export function paidInvoicesOf({ customers }: World): PaidInvoices {
  return customers.own.invoices
    .filter(({ status }) => status === "paid")
    .sort((a, b) => a.amountCents - b.amountCents) as PaidInvoices;
}

/** Each call takes a turn of the event loop, so that callers interleave as they would over a network. */
export class MemoryStore {
  constructor(readonly rows: { key: string; value: string }[] = []) {}

  get = async (key: string): Promise<string | undefined> => {
    await nextTurn();
    return this.rows.find((row) => row.key === key)?.value;
  };

  add = async (key: string, value: unknown): Promise<boolean> => {
    await nextTurn();
    if (typeof value !== "string") throw new TypeError(`The store keeps text, not ${show(value)}.`);
    if (this.rows.some((row) => row.key === key)) return false;
    this.rows.push({ key, value });
    return true;
  };
}
