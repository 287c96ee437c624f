import { type Check, inStages } from "../../toolbox/index.ts";
import { decidesOnce, ownRefundsOnly, refundWaits } from "./confirming.ts";
import { escalates, retries, timeLimits } from "./failures.ts";
import { logLine, traces } from "./observing.ts";
import { health, history, shutdown } from "./operating.ts";
import { keepsServing, safeStream, textSurvives } from "./serving.ts";
import { leaseExpires, oneRunAtATime, quota } from "./sharing.ts";

export const checks: Check[] = inStages(
  [keepsServing, safeStream, textSurvives],
  [escalates, retries, timeLimits],
  [refundWaits, decidesOnce, ownRefundsOnly],
  [oneRunAtATime, leaseExpires, quota],
  [history, health, shutdown],
  [logLine, traces],
);
