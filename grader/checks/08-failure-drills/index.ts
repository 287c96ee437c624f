import {
  keepsBlocking,
  keepsGrouping,
  keepsRouting,
  keepsTracingChoice,
} from "../../kit/carried.ts";
import type { Check } from "../../kit/check.ts";
import { keepsDocsSearch } from "../../kit/docs-search.ts";
import { keepsBudget, keepsSession } from "../../kit/memory.ts";
import { keepsTools } from "../../kit/specialist-tools.ts";
import { keepsTraceMetadata } from "../../kit/trace-metadata.ts";
import { STEP } from "./drill.ts";
import { givesUpHungTool, stopsOnAbort } from "./hangs.ts";
import { blocksInjection, survivesFooledClassifier } from "./injections.ts";
import {
  classifierFails,
  databaseThrows,
  logsErrors,
  providerFails,
  sessionFails,
  unknownTool,
} from "./outages.ts";
import { refundsOnce } from "./replay.ts";
import { obeysMaxTurns, stopsEndlessTools } from "./turn-caps.ts";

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
