import type { Check } from "../../kit/index.ts";
import { helloAgent } from "./script.ts";
import { toolChecks } from "./status-tool.ts";

export const checks: Check[] = [...toolChecks, helloAgent];
