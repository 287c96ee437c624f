import type { Check } from "../../toolbox/index.ts";
import { batchChecks } from "./batch.ts";
import { estimate } from "./estimate.ts";
import { historyChecks } from "./history.ts";
import { plot } from "./plot.ts";

export const checks: Check[] = [estimate, ...batchChecks, ...historyChecks, plot];
