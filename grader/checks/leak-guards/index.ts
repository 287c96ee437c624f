import type { Check } from "../../toolbox/index.ts";
import { hidesInternalNotes, refusesTicket } from "./crm.ts";
import { passesCleanReplies, stopsSecrets, storesNoStoppedReply } from "./replies.ts";

export const checks: Check[] = [
  passesCleanReplies,
  stopsSecrets,
  storesNoStoppedReply,
  refusesTicket,
  hidesInternalNotes,
];
