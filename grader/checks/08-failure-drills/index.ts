import {
  type Check,
  failureDrillsStep,
  keepsBlocking,
  keepsBudget,
  keepsDocsSearch,
  keepsGrouping,
  keepsRouting,
  keepsSession,
  keepsTools,
  keepsTraceMetadata,
  keepsTracingChoice,
} from "../../toolbox/index.ts";
import { givesUpHungTool, stopsOnAbort } from "./hangs.ts";
import { blocksInjection, survivesFooledClassifier } from "./injections.ts";
import { databaseThrows, logsErrors, sessionFails, unknownTool } from "./outages.ts";
import { classifierFails, providerFails } from "./provider.ts";
import { refundsOnce } from "./replay.ts";
import { obeysMaxTurns, stopsEndlessTools } from "./turn-caps.ts";

export const checks: Check[] = [
  // A desk that does not work on a good day would fail the drills for the wrong reason.
  keepsRouting(failureDrillsStep),
  keepsTools(failureDrillsStep),
  keepsBlocking(failureDrillsStep),
  keepsGrouping(failureDrillsStep),
  keepsTracingChoice(failureDrillsStep),
  keepsSession(failureDrillsStep),
  keepsBudget(failureDrillsStep),
  keepsDocsSearch(failureDrillsStep),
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
  keepsTraceMetadata(failureDrillsStep),
];
