import {
  type Check,
  docsSearchStep,
  inStages,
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
import { hasFileSearch, runsResearcher } from "./search-tool.ts";
import { reportsFailedIndexing, uploadsDocs } from "./uploading.ts";

export const checks: Check[] = [
  ...inStages(
    [uploadsDocs],
    [runsResearcher],
    [hasFileSearch],
    [
      searchesDocs,
      keepsRouting(docsSearchStep),
      keepsTools(docsSearchStep),
      keepsBlocking(docsSearchStep),
      keepsGrouping(docsSearchStep),
      keepsTracingChoice(docsSearchStep),
      keepsSession(docsSearchStep),
      keepsBudget(docsSearchStep),
    ],
    [quotesPassage, namesDocument, admitsIgnorance],
  ),
  reportsFailedIndexing,
  keepsResearchOutOfTraces,
  outageIsNotBlocked(docsSearchStep),
  keepsTraceMetadata(docsSearchStep),
];
