import type { Check } from "../../toolbox/index.ts";
import { listIsBounded, listingChecks } from "./listing.ts";
import { refundAwaitsReview, refundChecks, survivesUnknownInvoice } from "./refunds.ts";
import { refundsOnceAcrossConversations, repeatChecks } from "./repeats.ts";

export const checks: Check[] = [
  ...listingChecks,
  ...refundChecks,
  ...repeatChecks,
  listIsBounded,
  refundAwaitsReview,
  survivesUnknownInvoice,
  refundsOnceAcrossConversations,
];
