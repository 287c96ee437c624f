import type { Check } from "../../kit/index.ts";
import {
  buildsInstructions,
  capsTurns,
  keepsToBudget,
  marksBreakpoint,
  passesNote,
  refusesBadLimits,
} from "./limits.ts";
import { stopsRuns, streamsEvents } from "./live.ts";
import { admitsOneRun, settlesOnce, sweepsLostRuns } from "./settling.ts";

export const checks: Check[] = [
  refusesBadLimits,
  capsTurns,
  keepsToBudget,
  buildsInstructions,
  marksBreakpoint,
  passesNote,
  streamsEvents,
  stopsRuns,
  admitsOneRun,
  settlesOnce,
  sweepsLostRuns,
];
