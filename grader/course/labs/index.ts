import type { Step } from "../contract/define-step.ts";
import { approvalsLab } from "./approvals.ts";
import { costsLab } from "./costs.ts";
import { doubleRefundLab } from "./double-refund.ts";
import { evalsLab } from "./evals.ts";
import { fanOutLab } from "./fan-out.ts";
import { goLiveLab } from "./go-live.ts";
import { handBackLab } from "./hand-back.ts";
import { injectionLab } from "./injection.ts";
import { leakGuardsLab } from "./leak-guards.ts";
import { mcpLab } from "./mcp.ts";
import { memoryLab } from "./memory.ts";
import { nightShiftLab } from "./night-shift.ts";
import { otherProvidersLab } from "./other-providers.ts";
import { promptsLab } from "./prompts.ts";
import { rawLoopLab } from "./raw-loop.ts";
import { runControlLab } from "./run-control.ts";
import { streamingLab } from "./streaming.ts";
import { testingLab } from "./testing.ts";

/** The one list of the built-in labs, in the order that a learner sees them. */
export const BUILT_IN_LABS: Step[] = [
  testingLab,
  promptsLab,
  evalsLab,
  doubleRefundLab,
  streamingLab,
  approvalsLab,
  runControlLab,
  leakGuardsLab,
  injectionLab,
  nightShiftLab,
  mcpLab,
  memoryLab,
  handBackLab,
  fanOutLab,
  rawLoopLab,
  costsLab,
  otherProvidersLab,
  goLiveLab,
];
