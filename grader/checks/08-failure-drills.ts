import { STEP } from "./08-failure-drills/drill.ts";
import { givesUpHungTool, stopsOnAbort } from "./08-failure-drills/hangs.ts";
import { blocksInjection, survivesFooledClassifier } from "./08-failure-drills/injections.ts";
import {
  classifierFails,
  databaseThrows,
  logsErrors,
  providerFails,
  sessionFails,
  unknownTool,
} from "./08-failure-drills/outages.ts";
import { refundsOnce } from "./08-failure-drills/replay.ts";
import { obeysMaxTurns, stopsEndlessTools } from "./08-failure-drills/turn-caps.ts";
import type { Check } from "./check.ts";
import {
  keepsBlocking,
  keepsGrouping,
  keepsRouting,
  keepsTracingChoice,
} from "./support/carried.ts";
import { keepsDocsSearch } from "./support/docs-search.ts";
import { keepsBudget, keepsSession } from "./support/memory.ts";
import { keepsTools } from "./support/specialist-tools.ts";
import { keepsTraceMetadata } from "./support/trace-metadata.ts";

export const checks: Check[] = [
  // A desk that does not work on a good day would fail the drills for the wrong reason.
  keepsRouting(STEP),
  keepsTools(STEP),
  keepsBlocking(STEP),
  keepsGrouping(STEP),
  keepsTracingChoice(STEP),
  keepsSession(STEP),
  keepsBudget(STEP),
  keepsDocsSearch(STEP),
  databaseThrows,
  obeysMaxTurns,
  stopsEndlessTools,
  blocksInjection,
  survivesFooledClassifier,
  refundsOnce,
  classifierFails,
  providerFails,
  sessionFails,
  unknownTool,
  logsErrors,
  stopsOnAbort,
  givesUpHungTool,
  keepsTraceMetadata(STEP),
];
