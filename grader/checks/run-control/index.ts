import { type Check, inStages } from "../../toolbox/index.ts";
import { endsInOutcome } from "./endings.ts";
import { capsTurns, keepsToBudget, refusesBadLimits } from "./limits.ts";
import { stopsRuns, streamsEvents } from "./live.ts";
import { cueDesk } from "./model.ts";
import { buildsInstructions, marksBreakpoint, passesNote } from "./prompt.ts";
import { admitsOneRun, settlesOnce, sweepsLostRuns } from "./settling.ts";

const CHECKS = [
  ...inStages(
    [refusesBadLimits, capsTurns],
    [keepsToBudget],
    [buildsInstructions, passesNote],
    [streamsEvents, endsInOutcome, stopsRuns],
    [admitsOneRun],
    [settlesOnce, sweepsLostRuns],
  ),
  marksBreakpoint,
];

export const checks: Check[] = CHECKS.map((check) => ({
  ...check,
  run(world) {
    cueDesk(world);
    return check.run(world);
  },
}));
