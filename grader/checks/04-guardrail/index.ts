import { type Check, guardrailStep, inStages, outageIsNotBlocked } from "../../toolbox/index.ts";
import { answersQuestions, servesTwoAtOnce, usageCountsClassifier } from "./answering.ts";
import {
  blocksBeforeTriage,
  blocksOffTopic,
  blocksOtherVerdicts,
  failsClosed,
  leavesTrippedSpan,
} from "./blocking.ts";
import { classifierDecides } from "./deciding.ts";
import { classifierGivesVerdict, screensNewestMessage, tripsOnBadVerdicts } from "./screening.ts";
import { timeoutFailsClosed } from "./time-limits.ts";

export const checks: Check[] = [
  ...inStages(
    [answersQuestions, servesTwoAtOnce],
    [classifierGivesVerdict],
    [tripsOnBadVerdicts],
    [blocksOffTopic, blocksOtherVerdicts, leavesTrippedSpan],
    [blocksBeforeTriage, classifierDecides, failsClosed, timeoutFailsClosed],
    [screensNewestMessage],
  ),
  usageCountsClassifier,
  outageIsNotBlocked(guardrailStep),
];
