import type { Check } from "../../kit/check.ts";
import { listIsBounded, listingChecks } from "./listing.ts";
import { refundAwaitsReview, refundChecks, survivesUnknownInvoice } from "./refunds.ts";
import { repeatChecks } from "./repeats.ts";

export const checks: Check[] = [
  ...listingChecks,
  ...refundChecks,
  ...repeatChecks,
  listIsBounded,
  refundAwaitsReview,
  survivesUnknownInvoice,
];
