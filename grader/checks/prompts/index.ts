import { type Check, inStages } from "../../toolbox/index.ts";
import { scoresActions, scoresCalls } from "./calls.ts";
import { asksFirst, describesTools, forcesTool, hasInstructions, limitsValues } from "./desk.ts";
import { findsInventions, usesTheResult } from "./grounding.ts";
import { failuresAreCases, sortsFailures } from "./reading.ts";
import "./score-run.ts";

export const checks: Check[] = inStages(
  [sortsFailures],
  [scoresCalls, scoresActions],
  [findsInventions, usesTheResult],
  [failuresAreCases],
  [hasInstructions],
  [describesTools, limitsValues],
  [forcesTool],
  [asksFirst],
);
