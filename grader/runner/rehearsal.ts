import type { Step } from "../course/course.ts";
import type { CheckInfo } from "../protocol/catalogue.ts";
import type { StepProcess } from "./processes/step-process.ts";
import { referenceView } from "./stand-ins.ts";

/**
 * Runs a step's checks on the reference in a spare process, and throws the results away. Code that
 * has run once is compiled and runs several times as fast. No learner's file is loaded.
 */
export async function rehearse(
  spare: StepProcess,
  step: Step,
  checks: CheckInfo[],
  isStillSpare: () => boolean,
): Promise<void> {
  const request = { view: referenceView(step), seed: 0, unusable: {}, wantsRecording: false };
  await spare.supervise(
    async (peer) => {
      // V8 optimises more of it the second time.
      for (const { id } of [...checks, ...checks]) {
        if (isStillSpare()) await peer.runCheck({ ...request, checkId: id });
      }
      await peer.endRehearsal();
    },
    { work: "The rehearsal" },
  );
}
