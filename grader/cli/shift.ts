import type { Command } from "commander";
import { currentCourse } from "../course/course.ts";
import { nightShiftLab, SHIFT } from "../course/labs/night-shift.ts";
import { UsageError } from "../errors.ts";
import type { ShiftOptions } from "../services/shift/run-shift.ts";
import { addLiveOptions } from "./live-options.ts";
import { moduleOption, seedOption, wholeNumber } from "./options.ts";

export function addShiftCommand(program: Command): void {
  const command = program
    .command("shift")
    .description("play the night-shift lab, and save a trace of each lost conversation")
    .option(
      "--nights <n>",
      `how many (default: ${SHIFT.nights}, or 1 on a real model)`,
      wholeNumber(1, SHIFT.nights),
    )
    .option(
      "--customers <n>",
      `end each night early, for a slow model: they come ${SHIFT.customers / SHIFT.waves} at a time`,
      wholeNumber(1, SHIFT.customers),
    )
    .addOption(moduleOption())
    .addOption(seedOption());
  addLiveOptions(command, "600 for each night").action(async (options: ShiftOptions) => {
    if (!currentCourse().labs.includes(nightShiftLab)) {
      throw new UsageError("This plays the night-shift lab, which your course does not assign.");
    }
    await (await import("../services/shift/run-shift.ts")).runShift(options);
  });
}
