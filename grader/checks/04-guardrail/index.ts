import type { Check } from "../../kit/check.ts";
import { outageIsNotBlocked } from "../../kit/outage.ts";
import { answeringChecks, STEP, usageCountsClassifier } from "./answering.ts";
import { blockingChecks } from "./blocking.ts";
import { classifierGivesVerdict, screensNewestMessage } from "./screening.ts";
import { timeoutFailsClosed } from "./time-limits.ts";

export const checks: Check[] = [
  classifierGivesVerdict,
  ...answeringChecks,
  ...blockingChecks,
  timeoutFailsClosed,
  screensNewestMessage,
  usageCountsClassifier,
  outageIsNotBlocked(STEP),
];
