import { answeringChecks, STEP, usageCountsClassifier } from "./04-guardrail/answering.ts";
import { blockingChecks } from "./04-guardrail/blocking.ts";
import { classifierGivesVerdict, screensNewestMessage } from "./04-guardrail/screening.ts";
import { timeoutFailsClosed } from "./04-guardrail/time-limits.ts";
import type { Check } from "./check.ts";
import { outageIsNotBlocked } from "./support/outage.ts";

export const checks: Check[] = [
  classifierGivesVerdict,
  ...answeringChecks,
  ...blockingChecks,
  timeoutFailsClosed,
  screensNewestMessage,
  usageCountsClassifier,
  outageIsNotBlocked(STEP),
];
