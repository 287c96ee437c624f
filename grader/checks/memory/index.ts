import { type Check, inStages } from "../../toolbox/index.ts";
import { corrects, factsOutlive, forgets, staysPrivate } from "./facts.ts";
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
    [recallsTurnTwo, summarisesOnce],
    [survivesFailure],
    [forgets],
  ),
  boundsSummary,
  notesAreData,
];
