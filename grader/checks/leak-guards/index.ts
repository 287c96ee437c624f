import { type Check, inStages } from "../../toolbox/index.ts";
import { hidesInternalNotes, refusesTicket } from "./crm.ts";
import { passesCleanReplies, stopsSecrets, storesNoStoppedReply } from "./replies.ts";

export const checks: Check[] = inStages(
  [passesCleanReplies],
  [stopsSecrets, storesNoStoppedReply],
  [refusesTicket],
  [hidesInternalNotes],
);
