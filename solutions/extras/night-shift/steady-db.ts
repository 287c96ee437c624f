import type { SupportDb } from "../../02-context/context";
import { retry, within } from "./retry";

const QUERY_TIMEOUT_MS = 3_000;

/**
 * A database that outlasts a short failure, at no cost in tokens. The SDK hides a tool's error, so `onDown`
 * is how the desk hears that the failure lasted.
 */
export function steadyDb(db: SupportDb, onDown: (error: unknown) => void): SupportDb {
  async function steady<Value>(query: () => Promise<Value>): Promise<Value> {
    try {
      return await retry(() => within(QUERY_TIMEOUT_MS, query()));
    } catch (error) {
      onDown(error);
      throw new Error("The billing database is unavailable.");
    }
  }

  return {
    listInvoices: (customerId, limit) => steady(() => db.listInvoices(customerId, limit)),
    findInvoice: (customerId, invoiceId) => steady(() => db.findInvoice(customerId, invoiceId)),
    // Safe to repeat, because each try has the same idempotency key.
    createRefundRequest: (request) => steady(() => db.createRefundRequest(request)),
  };
}
