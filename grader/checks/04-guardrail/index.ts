import { type Check, guardrailStep, outageIsNotBlocked } from "../../toolbox/index.ts";
import { answeringChecks, usageCountsClassifier } from "./answering.ts";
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
  outageIsNotBlocked(guardrailStep),
];
