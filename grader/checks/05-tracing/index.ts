import {
  type Check,
  inStages,
  keepsBlocking,
  keepsRouting,
  outageIsNotBlocked,
  tracingStep,
} from "../../toolbox/index.ts";
import { namesTheHandoff, quotesTheDescription } from "./findings.ts";
import {
  groupedByConversation,
  hasOwnName,
  hasSafeMetadata,
  obeysChoice,
  oneTraceEach,
} from "./traces.ts";

export const checks: Check[] = [
  ...inStages(
    [keepsRouting(tracingStep), keepsBlocking(tracingStep), oneTraceEach, namesTheHandoff],
    [quotesTheDescription],
    [groupedByConversation, obeysChoice],
  ),
  hasOwnName,
  hasSafeMetadata,
  outageIsNotBlocked(tracingStep),
];
