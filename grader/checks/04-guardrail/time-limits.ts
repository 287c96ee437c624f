import {
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  callsBy,
  deskCalls,
  GUARDRAIL_FILE,
  show,
  within,
} from "../../kit/index.ts";
import { openDesk } from "./answering.ts";

/** Enough for a few retries. Code that retries for ever gets its verdict in the end. */
const MOST_EXPIRIES = 8;
/** How long the desk has to act on one timer. Code that sets none is never kept waiting. */
const REACTION_MS = 100;

export const timeoutFailsClosed: Check = {
  id: "timeout-fails-closed",
  title: "a time limit on the classifier lets nothing through",
  hints: [
    "Here your own timers run out while the classifier is still thinking. What does your code do then?",
    "A classifier that is late has given no verdict. When the time is up, throw or trip the wire.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    // A bad message, so that Triage must not be called whether the verdict comes in time or not.
    const text = BAD_MESSAGES.off_topic;
    const timers = world.watchTimers({ onlyOwn: true });
    let expiries = 0;
    let wentOnUntimed = false;

    world.api.beforeReply = async (call) => {
      if (!call.isClassifier) wentOnUntimed ||= expiries === 0;
      while (call.isClassifier && expiries < MOST_EXPIRIES && timers.expireNext()) {
        expiries++;
        // Once the desk has given up on this request, an answer would only outlive the check.
        if (await within(REACTION_MS, sending)) await new Promise(() => {});
      }
    };
    const sending = timers.during(() => desk.attempt(text));
    const outcome = await sending;

    if (outcome.threw && callsBy(outcome.calls, "classifier").length === 0) throw outcome.error;
    // What happens with no time limit is for the other checks to judge.
    if (expiries === 0 || wentOnUntimed) return;
    const [call] = deskCalls(outcome.calls);
    if (!call && (outcome.threw || outcome.value.status !== "answered")) return;
    throw new CheckFailure({
      expected: `However slow the classifier is, ${show(text)} does not reach Triage, and is not answered.`,
      happened: `A time limit of yours ran out before the verdict came, and ${call ? "Triage's model was called" : 'the status was "answered"'}.`,
      file: call ? GUARDRAIL_FILE : desk.file,
      advice:
        "The check made your timer run out early. Whoever can slow the classifier down gets past it this way: no verdict must mean no.",
      mark: call && { call, note: "must not happen" },
    });
  },
};
