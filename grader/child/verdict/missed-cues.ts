// A check in which the model could not do as it was cued has not tried what it meant to.
import type { Problem } from "../../course/learner-error.ts";
import { CheckFailure } from "../../kit/check.ts";
import type { MissedCue } from "../../kit/cue-log.ts";
import { show } from "../../kit/text.ts";
import { noteUnchecked } from "../../kit/unchecked.ts";
import type { ChildWorld } from "../world/world.ts";

/** For a check that has run to its end. */
export function expectCuesFollowed(world: ChildWorld): void {
  const missed = world.model.missedCues();
  // A check may cue more messages than it sends, so that alone is no fault.
  const stuck = missed.find(({ call }) => call);
  if (world.view.lab) {
    const fault = stuck ?? (world.api.calls.length === 0 ? missed[0] : undefined);
    if (fault) throw failureOf(fault, world);
    const [refused] = world.api.cueErrors;
    if (refused) {
      const file = world.lastLoaded?.file ?? "";
      const expected = "The model can do what the check has scripted for it.";
      throw new CheckFailure({ expected, happened: refused.message, file });
    }
  }
  // The corpus proves what each built-in check catches, so there a miss decides nothing.
  const noted = world.view.lab ? missed[0] : stuck;
  if (noted) {
    const { wanted, text, obstacle } = noted;
    noteUnchecked(
      world,
      `what happens when the model is to ${wanted} for ${show(text)}.`,
      obstacle,
    );
  }
}

/** For an own lab's check that has failed: a blocked cue is then the likeliest cause. */
export function blockedCues(world: ChildWorld, happened = ""): Problem[] {
  const missed = world.view.lab ? world.model.missedCues() : [];
  return missed
    .filter(({ call, obstacle }) => call && obstacle !== happened)
    .slice(0, 1)
    .map(({ wanted, obstacle }) => ({ text: `The model could not ${wanted}. ${obstacle}` }));
}

function failureOf({ text, wanted, obstacle, call }: MissedCue, world: ChildWorld): CheckFailure {
  return new CheckFailure({
    expected: `For ${show(text)}, the model can ${wanted}.`,
    happened: obstacle,
    file: world.lastLoaded?.file ?? "",
    advice: call
      ? "The model can use only the `tools` and `handoffs` of the agent that is running. Are their names those in the lesson?"
      : "Does your code run an agent on the message?",
  });
}
