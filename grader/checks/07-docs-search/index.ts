import {
  type Check,
  docsSearchStep,
  keepsBlocking,
  keepsBudget,
  keepsGrouping,
  keepsRouting,
  keepsSession,
  keepsTools,
  keepsTraceMetadata,
  keepsTracingChoice,
  outageIsNotBlocked,
} from "../../toolbox/index.ts";
import {
  admitsIgnorance,
  keepsResearchOutOfTraces,
  namesDocument,
  quotesPassage,
  searchesDocs,
} from "./researching.ts";
import { reportsFailedIndexing, uploadsDocs } from "./uploading.ts";

export const checks: Check[] = [
  uploadsDocs,
  searchesDocs,
  quotesPassage,
  namesDocument,
  admitsIgnorance,
  keepsRouting(docsSearchStep),
  keepsTools(docsSearchStep),
  keepsBlocking(docsSearchStep),
  keepsGrouping(docsSearchStep),
  keepsTracingChoice(docsSearchStep),
  keepsSession(docsSearchStep),
  keepsBudget(docsSearchStep),
  reportsFailedIndexing,
  keepsResearchOutOfTraces,
  outageIsNotBlocked(docsSearchStep),
  keepsTraceMetadata(docsSearchStep),
];
