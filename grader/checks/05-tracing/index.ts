import {
  type Check,
  keepsBlocking,
  keepsRouting,
  outageIsNotBlocked,
  tracingStep,
} from "../../toolbox/index.ts";
import { findingsChecks } from "./findings.ts";
import { traceChecks, traceExtras } from "./traces.ts";

export const checks: Check[] = [
  keepsRouting(tracingStep),
  keepsBlocking(tracingStep),
  ...traceChecks,
  ...findingsChecks,
  ...traceExtras,
  outageIsNotBlocked(tracingStep),
];
