import { type Check, inStages } from "../../toolbox/index.ts";
import { approves, countsBothLegs, decidesOnce, refusesBadStates, rejects } from "./deciding.ts";
import {
  filesSmallRefunds,
  keepsRefundRules,
  pausesLargeRefunds,
  storesNoSecrets,
} from "./pausing.ts";

export const checks: Check[] = inStages(
  [filesSmallRefunds],
  [pausesLargeRefunds, keepsRefundRules, approves],
  [rejects, decidesOnce],
  [storesNoSecrets],
  [countsBothLegs],
  [refusesBadStates],
);
