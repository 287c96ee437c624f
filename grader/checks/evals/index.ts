import type { Check } from "../../toolbox/index.ts";
import { summarises } from "./figures.ts";
import { gateChecks } from "./gate.ts";
import { harnessChecks } from "./harness.ts";
import { judgeChecks } from "./judging.ts";
import { coversTheDesk, findsTheCause } from "./reading.ts";

export const checks: Check[] = [
  findsTheCause,
  coversTheDesk,
  ...harnessChecks,
  summarises,
  ...gateChecks,
  ...judgeChecks,
];
