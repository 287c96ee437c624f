import { type Check, inStages } from "../../toolbox/index.ts";
import {
  enterpriseInstructions,
  handoffPrefix,
  handoffsAreDescribed,
  toolsAreDivided,
} from "./agents.ts";
import { recordsRouting, routesMessages } from "./routing.ts";
import {
  acceptsGoodRoutes,
  rejectsEmptyReason,
  rejectsMisroutes,
  rejectsNoHandoff,
} from "./routing-eval.ts";

export const checks: Check[] = [
  ...inStages(
    [toolsAreDivided],
    [routesMessages],
    [handoffsAreDescribed],
    [recordsRouting],
    [acceptsGoodRoutes, rejectsMisroutes, rejectsEmptyReason],
  ),
  handoffPrefix,
  enterpriseInstructions,
  rejectsNoHandoff,
];
