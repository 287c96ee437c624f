import { answeringChecks, usageCountsClassifier } from "./04-guardrail/answering.ts";
import { blockingChecks } from "./04-guardrail/blocking.ts";
import { classifierGivesVerdict, screensNewestMessage } from "./04-guardrail/screening.ts";
import type { Check } from "./check.ts";

export const checks: Check[] = [
  classifierGivesVerdict,
  ...answeringChecks,
  ...blockingChecks,
  screensNewestMessage,
  usageCountsClassifier,
];
