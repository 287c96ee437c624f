import type { Step } from "../course/course.ts";
import type { CheckInfo } from "../protocol/catalogue.ts";
import { referenceView } from "./stand-ins.ts";
import type { StepProcess } from "./step-process.ts";

/**
 * Runs a step's checks on the reference in a spare process, and throws the results away. Code that
 * has run once is compiled and runs several times as fast. No learner's file is loaded.
 */
export async function rehearse(
  child: StepProcess,
  step: Step,
  checks: CheckInfo[],
  isStillSpare: () => boolean,
): Promise<void> {
  const request = { view: referenceView(step), seed: 0, unusable: {}, wantsRecording: false };
  for (const { id } of checks) {
    if (!isStillSpare()) break;
    await child.peer.runCheck({ ...request, checkId: id });
  }
  if (isStillSpare()) await child.peer.startSpareSubprocess();
  await child.flush();
}
