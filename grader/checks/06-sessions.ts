import { budgetsLongLogs, keepsToBudget } from "./06-sessions/budget.ts";
import { addsAllOrNothing, keepsAwkwardText } from "./06-sessions/hard-writes.ts";
import {
  clearsOwn,
  getsNewest,
  getsNone,
  givesSessionId,
  popsNewest,
} from "./06-sessions/methods.ts";
import { survivesRestart, usesSession } from "./06-sessions/remembering.ts";
import {
  addsNothing,
  keepsConversationsApart,
  keepsOrder,
  migratesTwice,
  roundTrip,
  storesInPostgres,
} from "./06-sessions/storing.ts";
import { keepsLastExchange, keepsPairs, movesInJumps } from "./06-sessions/trimming.ts";
import type { Check } from "./check.ts";
import {
  keepsBlocking,
  keepsGrouping,
  keepsRouting,
  keepsTracingChoice,
} from "./support/carried.ts";
import { outageIsNotBlocked } from "./support/outage.ts";
import { keepsTraceMetadata } from "./support/trace-metadata.ts";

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
