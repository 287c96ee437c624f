import {
  type Check,
  keepsBlocking,
  keepsGrouping,
  keepsRouting,
  keepsTraceMetadata,
  keepsTracingChoice,
  outageIsNotBlocked,
  sessionsStep,
} from "../../toolbox/index.ts";
import { budgetsLongLogs, keepsToBudget } from "./budget.ts";
import { addsAllOrNothing, keepsAwkwardText } from "./hard-writes.ts";
import { clearsOwn, getsNewest, getsNone, givesSessionId, popsNewest } from "./methods.ts";
import { keepsHistory, survivesRestart, usesSession } from "./remembering.ts";
import {
  addsNothing,
  keepsConversationsApart,
  keepsOrder,
  migratesTwice,
  roundTrip,
  storesInPostgres,
} from "./storing.ts";
import { keepsLastExchange, keepsPairs, movesInJumps, takesAnyText } from "./trimming.ts";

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
  keepsHistory,
  survivesRestart,
  keepsToBudget,
  keepsRouting(sessionsStep),
  keepsBlocking(sessionsStep),
  keepsGrouping(sessionsStep),
  keepsTracingChoice(sessionsStep),
  getsNone,
  givesSessionId,
  keepsAwkwardText,
  addsAllOrNothing,
  budgetsLongLogs,
  takesAnyText,
  movesInJumps,
  outageIsNotBlocked(sessionsStep),
  keepsTraceMetadata(sessionsStep),
];
