import type { Check } from "../../toolbox/index.ts";
import { helloAgent } from "./script.ts";
import { toolChecks } from "./status-tool.ts";

export const checks: Check[] = [...toolChecks, helloAgent];
