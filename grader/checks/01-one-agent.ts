import { helloAgent } from "./01-one-agent/script.ts";
import { toolChecks } from "./01-one-agent/status-tool.ts";
import type { Check } from "./check.ts";

export const checks: Check[] = [...toolChecks, helloAgent];
