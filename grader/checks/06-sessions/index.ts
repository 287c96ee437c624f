import {
  type Check,
  inStages,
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
  createsTable,
  keepsConversationsApart,
  keepsOrder,
  migratesTwice,
  roundTrip,
  storesInPostgres,
} from "./storing.ts";
import { keepsLastExchange, keepsPairs, movesInJumps, takesAnyText } from "./trimming.ts";

export const checks: Check[] = [
  ...inStages(
    [
      usesSession,
      keepsHistory,
      keepsRouting(sessionsStep),
      keepsBlocking(sessionsStep),
      keepsGrouping(sessionsStep),
      keepsTracingChoice(sessionsStep),
    ],
    [createsTable],
    [storesInPostgres],
    [roundTrip, keepsOrder, migratesTwice, addsNothing, survivesRestart],
    [getsNewest],
    [popsNewest, clearsOwn, keepsConversationsApart],
    [keepsLastExchange, keepsPairs],
    [keepsToBudget],
  ),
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
