import {
  approves,
  countsBothLegs,
  decidesOnce,
  refusesBadStates,
  rejects,
} from "./approvals/deciding.ts";
import {
  filesSmallRefunds,
  keepsRefundRules,
  pausesLargeRefunds,
  storesNoSecrets,
} from "./approvals/pausing.ts";
import type { Check } from "./check.ts";

export const checks: Check[] = [
  filesSmallRefunds,
  pausesLargeRefunds,
  keepsRefundRules,
  approves,
  rejects,
  decidesOnce,
  storesNoSecrets,
  countsBothLegs,
  refusesBadStates,
];
