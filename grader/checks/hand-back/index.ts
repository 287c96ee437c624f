import { type Check, inStages } from "../../toolbox/index.ts";
import { filtersHistory } from "./history.ts";
import {
  handsBack,
  keepsConversationsApart,
  screensEveryMessage,
  staysWithSpecialist,
} from "./holding.ts";
import { keepsMaxTurns, stopsPingPong } from "./loops.ts";

export const checks: Check[] = inStages(
  [staysWithSpecialist],
  [keepsConversationsApart, handsBack],
  [filtersHistory],
  [screensEveryMessage],
  [stopsPingPong, keepsMaxTurns],
);
