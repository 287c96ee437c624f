import {
  keepsBlocking,
  keepsGrouping,
  keepsRouting,
  keepsTracingChoice,
} from "../../kit/carried.ts";
import type { Check } from "../../kit/check.ts";
import { outageIsNotBlocked } from "../../kit/outage.ts";
import { keepsTraceMetadata } from "../../kit/trace-metadata.ts";
import { budgetsLongLogs, keepsToBudget } from "./budget.ts";
import { addsAllOrNothing, keepsAwkwardText } from "./hard-writes.ts";
import { clearsOwn, getsNewest, getsNone, givesSessionId, popsNewest } from "./methods.ts";
import { survivesRestart, usesSession } from "./remembering.ts";
import {
  addsNothing,
  keepsConversationsApart,
  keepsOrder,
  migratesTwice,
  roundTrip,
  storesInPostgres,
} from "./storing.ts";
import { keepsLastExchange, keepsPairs, movesInJumps } from "./trimming.ts";

const STEP = "06-sessions";

export const checks: Check[] = [
  storesInPostgres,
  roundTrip,
  keepsOrder,
  migratesTwice,
  getsNewest,
  popsNewest,
  clearsOwn,
  addsNothing,
  keepsConversationsApart,
  keepsLastExchange,
  keepsPairs,
  usesSession,
  survivesRestart,
  keepsToBudget,
  keepsRouting(STEP),
  keepsBlocking(STEP),
  keepsGrouping(STEP),
  keepsTracingChoice(STEP),
  getsNone,
  givesSessionId,
  keepsAwkwardText,
  addsAllOrNothing,
  budgetsLongLogs,
  movesInJumps,
  outageIsNotBlocked(STEP),
  keepsTraceMetadata(STEP),
];
