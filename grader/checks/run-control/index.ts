import type { Check } from "../../toolbox/index.ts";
import { endsInOutcome } from "./endings.ts";
import { capsTurns, keepsToBudget, refusesBadLimits } from "./limits.ts";
import { stopsRuns, streamsEvents } from "./live.ts";
import { cueDesk } from "./model.ts";
import { buildsInstructions, marksBreakpoint, passesNote } from "./prompt.ts";
import { admitsOneRun, settlesOnce, sweepsLostRuns } from "./settling.ts";

const CHECKS = [
  refusesBadLimits,
  capsTurns,
  keepsToBudget,
  buildsInstructions,
  marksBreakpoint,
  passesNote,
  streamsEvents,
  endsInOutcome,
  stopsRuns,
  admitsOneRun,
  settlesOnce,
  sweepsLostRuns,
];

export const checks: Check[] = CHECKS.map((check) => ({
  ...check,
  run(world) {
    cueDesk(world);
    return check.run(world);
  },
}));
