import type { Check } from "../../kit/index.ts";
import { definitionChecks } from "./definitions.ts";
import { deskChecks } from "./desk.ts";
import { featureChecks, toolChoice } from "./features.ts";
import { turnChecks } from "./turns.ts";

export const checks: Check[] = [
  ...definitionChecks,
  ...turnChecks,
  ...featureChecks,
  ...deskChecks,
  toolChoice,
];
