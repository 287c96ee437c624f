import { keepsBlocking, keepsRouting } from "../../kit/carried.ts";
import type { Check } from "../../kit/check.ts";
import { outageIsNotBlocked } from "../../kit/outage.ts";
import { findingsChecks } from "./findings.ts";
import { STEP, traceChecks, traceExtras } from "./traces.ts";

export const checks: Check[] = [
  keepsRouting(STEP),
  keepsBlocking(STEP),
  ...traceChecks,
  ...findingsChecks,
  ...traceExtras,
  outageIsNotBlocked(STEP),
];
