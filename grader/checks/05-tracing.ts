import { findingsChecks } from "./05-tracing/findings.ts";
import { STEP, traceChecks, traceExtras } from "./05-tracing/traces.ts";
import type { Check } from "./check.ts";
import { keepsBlocking, keepsRouting } from "./support/carried.ts";
import { outageIsNotBlocked } from "./support/outage.ts";

export const checks: Check[] = [
  keepsRouting(STEP),
  keepsBlocking(STEP),
  ...traceChecks,
  ...findingsChecks,
  ...traceExtras,
  outageIsNotBlocked(STEP),
];
