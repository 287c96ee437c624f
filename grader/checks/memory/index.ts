import type { Check } from "../../toolbox/index.ts";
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
  recallsTurnTwo,
  summarisesOnce,
  keepsSessionClean,
  survivesFailure,
  factsOutlive,
  staysPrivate,
  corrects,
  forgets,
  boundsSummary,
  notesAreData,
];
