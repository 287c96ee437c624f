import { type Check, inStages } from "../../toolbox/index.ts";
import { ignoresNamedCustomer, listIsBounded, listsInvoices, servesTwoAtOnce } from "./listing.ts";
import {
  refundAwaitsReview,
  refundsPaidInvoice,
  refusesOthersInvoice,
  refusesUnknownInvoice,
  refusesUnpaidInvoice,
  survivesUnknownInvoice,
} from "./refunds.ts";
import {
  refundsEachInvoice,
  refundsOnce,
  refundsOnceAcrossConversations,
  refundsOnceUnderOverlap,
} from "./repeats.ts";

export const checks: Check[] = [
  ...inStages(
    [listsInvoices, ignoresNamedCustomer],
    [refundsPaidInvoice, servesTwoAtOnce],
    [refusesOthersInvoice, refusesUnknownInvoice],
    [refusesUnpaidInvoice],
    [refundsOnce, refundsOnceUnderOverlap, refundsEachInvoice],
  ),
  listIsBounded,
  refundAwaitsReview,
  survivesUnknownInvoice,
  refundsOnceAcrossConversations,
];
