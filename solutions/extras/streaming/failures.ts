// Step 8's care with errors.
import type { SupportDb } from "../../02-context/context";

/** Logs the stack alone: an error's other fields can hold a customer's rows. */
export function logFailure(error: unknown, conversationId?: string): void {
  const details = error instanceof Error ? error.stack : error;
  console.error("The support desk met an error.", { conversationId }, details);
}

/** Logs the database's errors, and throws one in their place that a tool may safely repeat. */
export function containDbErrors(db: SupportDb, conversationId: string): SupportDb {
  function contain(error: unknown): never {
    logFailure(error, conversationId);
    throw new Error("The billing database is unavailable.");
  }

  return {
    listInvoices: (...args) => db.listInvoices(...args).catch(contain),
    findInvoice: (...args) => db.findInvoice(...args).catch(contain),
    createRefundRequest: (...args) => db.createRefundRequest(...args).catch(contain),
  };
}
