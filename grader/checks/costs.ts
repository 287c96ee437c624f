import type { Check } from "./check.ts";
import { batchChecks } from "./costs/batch.ts";
import { estimate } from "./costs/estimate.ts";
import { historyChecks } from "./costs/history.ts";
import { plot } from "./costs/plot.ts";

export const checks: Check[] = [estimate, ...batchChecks, ...historyChecks, plot];
