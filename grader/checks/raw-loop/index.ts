import { type Check, inStages } from "../../toolbox/index.ts";
import { toolChecks, uniqueNames } from "./definitions.ts";
import { deskChecks } from "./desk.ts";
import { loopErrors } from "./errors.ts";
import { handoffs } from "./handoffs.ts";
import { outputSchema } from "./output.ts";
import { streaming } from "./streaming.ts";
import { toolChoice } from "./tool-choice.ts";
import { oneTurn, toolResults } from "./turns.ts";

export const checks: Check[] = [
  ...inStages(
    toolChecks,
    [oneTurn, toolResults],
    [streaming],
    [uniqueNames, handoffs, loopErrors],
    [outputSchema],
    deskChecks,
  ),
  toolChoice,
];
