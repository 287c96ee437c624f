import type { Check } from "./check.ts";
import { definitionChecks } from "./raw-loop/definitions.ts";
import { deskChecks } from "./raw-loop/desk.ts";
import { featureChecks, toolChoice } from "./raw-loop/features.ts";
import { turnChecks } from "./raw-loop/turns.ts";

export const checks: Check[] = [
  ...definitionChecks,
  ...turnChecks,
  ...featureChecks,
  ...deskChecks,
  toolChoice,
];
