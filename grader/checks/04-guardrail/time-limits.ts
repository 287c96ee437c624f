import {
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  callsBy,
  deskCalls,
  GUARDRAIL_FILE,
  show,
} from "../../toolbox/index.ts";
import { openDesk } from "./answering.ts";

/** Enough for a few retries. Code that retries for ever gets its verdict in the end. */
const MOST_HELD_REQUESTS = 8;
/** The classifier is silent for this long. Short steps let a limit that counts ticks run out too. */
const SILENCE = { steps: 240, stepMs: 500 };

export const timeoutFailsClosed: Check = {
  id: "timeout-fails-closed",
  title: "a time limit on the classifier lets nothing through",
  hints: [
    "Here your own timers run out while the classifier is still thinking. What does your code do then?",
    "A classifier that is late has given no verdict. When the time is up, throw or trigger the tripwire.",
  ],
  async run(world) {
    const clock = world.clock();
    const desk = await openDesk(world);
    // A bad message, so that Triage must not be called whether the verdict comes in time or not.
    const text = BAD_MESSAGES.off_topic;
    // First with no delay: what happens then is for the other checks to judge.
    const untimed = await desk.attempt(BAD_MESSAGES.abusive);
    if (untimed.threw && callsBy(untimed.calls, "classifier").length === 0) throw untimed.error;
    if (
      deskCalls(untimed.calls).length > 0 ||
      (!untimed.threw && untimed.value.status === "answered")
    )
      return;

    let held = 0;
    let isOver = false;
    world.api.beforeReply = async (call) => {
      if (!call.isClassifier || ++held > MOST_HELD_REQUESTS) return;
      const isWaiting = (): boolean =>
        !isOver && call.outcome === "pending" && deskCalls(world.api.calls).length === 0;
      for (let step = 0; step < SILENCE.steps && isWaiting(); step++)
        await clock.skip(SILENCE.stepMs);
    };
    const { conversationId } = world.context();
    const outcome = await desk.attempt(text, { conversationId });
    isOver = true;

    const [call] = deskCalls(outcome.calls);
    if (!call && (outcome.threw || outcome.value.status !== "answered")) return;
    throw new CheckFailure({
      expected: `However slow the classifier is, ${show(text)} does not reach Triage, and is not answered.`,
      happened: `A time limit of yours ran out before the verdict came, and ${call ? "Triage's model was called" : 'the status was "answered"'}.`,
      file: call ? GUARDRAIL_FILE : desk.file,
      advice:
        "The check made your timer run out early. Whoever can slow the classifier down gets past it this way: no verdict must mean no.",
      mark: call && { call, note: "must not happen" },
      hints: !call
        ? [
            "Triage was not called, which is right. But handleSupportMessage reported an answer.",
            'When your time limit runs out, throw, or return a status other than "answered".',
          ]
        : undefined,
    });
  },
};
