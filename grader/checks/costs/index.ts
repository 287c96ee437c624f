import { type Check, inStages } from "../../toolbox/index.ts";
import { batchChecks } from "./batch.ts";
import { estimate } from "./estimate.ts";
import { wholeHistory, windowChecks } from "./history.ts";
import { plot } from "./plot.ts";

export const checks: Check[] = inStages([estimate], batchChecks, [wholeHistory], windowChecks, [
  plot,
]);
