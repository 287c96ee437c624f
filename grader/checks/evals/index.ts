import { type Check, inStages } from "../../toolbox/index.ts";
import { summarises } from "./figures.ts";
import { gateChecks } from "./gate.ts";
import { countsTokens, trialChecks } from "./harness.ts";
import { judgeChecks } from "./judging.ts";
import { coversTheDesk, findsTheCause } from "./reading.ts";

export const checks: Check[] = inStages(
  [findsTheCause, coversTheDesk],
  trialChecks,
  [countsTokens],
  [summarises],
  gateChecks,
  judgeChecks,
);
