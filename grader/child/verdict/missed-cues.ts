// A check that passes although the model could not do as it was cued has not tried what it meant to.
import { CheckFailure } from "../../kit/check.ts";
import type { MissedCue } from "../../kit/cue-log.ts";
import { show } from "../../kit/text.ts";
import type { ChildWorld } from "../world/world.ts";

export function expectCuesFollowed(world: ChildWorld): void {
  const [missed] = world.model.missedCues();
  if (!missed) return;
  world.note(`MISSED ${describeMiss(missed)}`);
  if (!world.view.lab) return;
  throw new CheckFailure({
    expected: `For ${show(missed.text)}, the model can ${missed.wanted}.`,
    happened: missed.obstacle,
    file: world.lastLoaded?.file ?? "",
    advice: missed.call
      ? "The model can use only the `tools` and `handoffs` of the agent that is running. Are the names those in the lesson?"
      : "Does your code run an agent on the message?",
  });
}

export function describeMiss({ wanted, obstacle }: MissedCue): string {
  return `The model was cued to ${wanted}, and could not. ${obstacle}`;
}
