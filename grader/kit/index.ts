// What a check needs, whatever its lab is about. docs/writing-checks.md is its manual.
export { defineStep, exported } from "../course/contract/define-step.ts";
export { fileOf, type Step } from "../course/step.ts";
export { atOnce } from "./at-once.ts";
export { forEachCase, inCase } from "./cases.ts";
export { type Check, CheckFailure, type Finding } from "./check.ts";
export { settlesWithin, skippingBackoff, skippingPauses } from "./fast-forward.ts";
export type { Intent, ToolCue } from "./intent.ts";
export { whileListening } from "./loopback.ts";
export { rendezvous } from "./rendezvous.ts";
export { happensSoon } from "./soon.ts";
export { show } from "./text.ts";
export { callsOfTool } from "./tool-calls.ts";
export { noteUnchecked } from "./unchecked.ts";
export { vocabulary } from "./vocabulary.ts";
export { within } from "./within.ts";
export type { World } from "./world.ts";
