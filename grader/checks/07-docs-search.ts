import {
  admitsIgnorance,
  keepsResearchOutOfTraces,
  namesDocument,
  quotesPassage,
  searchesDocs,
} from "./07-docs-search/researching.ts";
import { reportsFailedIndexing, uploadsDocs } from "./07-docs-search/uploading.ts";
import type { Check } from "./check.ts";
import {
  keepsBlocking,
  keepsGrouping,
  keepsRouting,
  keepsTracingChoice,
} from "./support/carried.ts";
import { keepsBudget, keepsSession } from "./support/memory.ts";
import { outageIsNotBlocked } from "./support/outage.ts";
import { keepsTools } from "./support/specialist-tools.ts";
import { keepsTraceMetadata } from "./support/trace-metadata.ts";

const STEP = "07-docs-search";

export const checks: Check[] = [
  uploadsDocs,
  searchesDocs,
  quotesPassage,
  namesDocument,
  admitsIgnorance,
  keepsRouting(STEP),
  keepsTools(STEP),
  keepsBlocking(STEP),
  keepsGrouping(STEP),
  keepsTracingChoice(STEP),
  keepsSession(STEP),
  keepsBudget(STEP),
  reportsFailedIndexing,
  keepsResearchOutOfTraces,
  outageIsNotBlocked(STEP),
  keepsTraceMetadata(STEP),
];
