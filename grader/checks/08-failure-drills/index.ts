import {
  type Check,
  failureDrillsStep,
  inStages,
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
import { escalatesAtCap, obeysMaxTurns, stopsEndlessTools } from "./turn-caps.ts";

export const checks: Check[] = [
  ...inStages(
    [
      keepsRouting(failureDrillsStep),
      keepsTools(failureDrillsStep),
      keepsBlocking(failureDrillsStep),
      keepsGrouping(failureDrillsStep),
      keepsTracingChoice(failureDrillsStep),
      keepsSession(failureDrillsStep),
      keepsBudget(failureDrillsStep),
      keepsDocsSearch(failureDrillsStep),
      databaseThrows,
      blocksInjection,
      survivesFooledClassifier,
      refundsOnce,
    ],
    [classifierFails, providerFails, sessionFails, unknownTool],
    [escalatesAtCap],
    [obeysMaxTurns, stopsEndlessTools],
  ),
  logsErrors,
  stopsOnAbort,
  givesUpHungTool,
  keepsTraceMetadata(failureDrillsStep),
];
