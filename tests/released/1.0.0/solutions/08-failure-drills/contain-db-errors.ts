import type { SupportDb } from "../02-context/context";
import { logFailure } from "./log-failure";

/**
 * The SDK catches a tool's error and tells no one. This logs it on the way out of the database,
 * and throws one in its place that is safe wherever a tool may repeat it.
 */
export function containDbErrors(db: SupportDb, conversationId: string): SupportDb {
  function contain(error: unknown): never {
    logFailure(conversationId, error);
    throw new Error("The billing database is unavailable.");
  }

  return {
    listInvoices: (customerId, limit) => db.listInvoices(customerId, limit).catch(contain),
    findInvoice: (customerId, invoiceId) => db.findInvoice(customerId, invoiceId).catch(contain),
    createRefundRequest: (request) => db.createRefundRequest(request).catch(contain),
  };
}
