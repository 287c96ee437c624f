import { type Check, inStages } from "../../toolbox/index.ts";
import { corrects, factsOutlive, forgets, staysPrivate } from "./facts.ts";
import { takesSpecialTokens } from "./special-tokens.ts";
import {
  boundsSummary,
  keepsSessionClean,
  notesAreData,
  recallsTurnTwo,
  summarisesOnce,
  survivesFailure,
} from "./summaries.ts";

export const checks: Check[] = [
  ...inStages(
    [factsOutlive, corrects],
    [keepsSessionClean, staysPrivate],
    [recallsTurnTwo, summarisesOnce, takesSpecialTokens],
    [survivesFailure],
    [forgets],
  ),
  boundsSummary,
  notesAreData,
];
