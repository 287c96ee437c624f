import { listIsBounded, listingChecks } from "./02-context/listing.ts";
import { refundAwaitsReview, refundChecks, survivesUnknownInvoice } from "./02-context/refunds.ts";
import { repeatChecks } from "./02-context/repeats.ts";
import type { Check } from "./check.ts";

export const checks: Check[] = [
  ...listingChecks,
  ...refundChecks,
  ...repeatChecks,
  listIsBounded,
  refundAwaitsReview,
  survivesUnknownInvoice,
];
