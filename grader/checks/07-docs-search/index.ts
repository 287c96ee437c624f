import {
  keepsBlocking,
  keepsGrouping,
  keepsRouting,
  keepsTracingChoice,
} from "../../kit/carried.ts";
import type { Check } from "../../kit/check.ts";
import { keepsBudget, keepsSession } from "../../kit/memory.ts";
import { outageIsNotBlocked } from "../../kit/outage.ts";
import { keepsTools } from "../../kit/specialist-tools.ts";
import { keepsTraceMetadata } from "../../kit/trace-metadata.ts";
import {
  admitsIgnorance,
  keepsResearchOutOfTraces,
  namesDocument,
  quotesPassage,
  searchesDocs,
} from "./researching.ts";
import { reportsFailedIndexing, uploadsDocs } from "./uploading.ts";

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
