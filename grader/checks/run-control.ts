import type { Check } from "./check.ts";
import {
  buildsInstructions,
  capsTurns,
  keepsToBudget,
  passesNote,
  refusesBadLimits,
} from "./run-control/limits.ts";
import { stopsRuns, streamsEvents } from "./run-control/live.ts";
import { admitsOneRun, settlesOnce, sweepsLostRuns } from "./run-control/settling.ts";

export const checks: Check[] = [
  refusesBadLimits,
  capsTurns,
  keepsToBudget,
  buildsInstructions,
  passesNote,
  streamsEvents,
  stopsRuns,
  admitsOneRun,
  settlesOnce,
  sweepsLostRuns,
];
