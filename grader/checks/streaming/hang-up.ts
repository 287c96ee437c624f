// Stage 4: a client that leaves.
import { setTimeout as delay } from "node:timers/promises";
import {
  type Check,
  CheckFailure,
  deskCalls,
  expectEarlyHangUpNoticed,
  HEAD_START_MS,
  happensSoon,
  hold,
  type ModelRequest,
  reaching,
  stopover,
} from "../../toolbox/index.ts";
import { DESK_FILE, SERVER_FILE, withSite } from "./site.ts";
import { expectWholeAfter } from "./whole-session.ts";

async function expectAborted(
  request: ModelRequest,
  advice: string,
  hints?: Check["hints"],
): Promise<void> {
  if (await happensSoon(() => request.signal.aborted)) return;
  throw new CheckFailure({
    expected: `When the client hangs up, the ${request.call.isClassifier ? "classifier's" : "model"} request in flight is aborted.`,
    happened: "It stayed open, so the model would write on for nobody.",
    file: request.call.isClassifier ? DESK_FILE : SERVER_FILE,
    advice,
    hints,
    mark: { call: request.call, note: "the client hung up here" },
  });
}

// Once a hang-up has stopped an answer, the check's own hints are about what already works.
const CLASSIFIER_HINTS: Check["hints"] = [
  "The desk's own run stops, so its signal works. The classifier has a run of its own. How would that run get the signal?",
  "Put the signal in the run's context. In the guardrail, pass context.context.signal to the classifier's run().",
];
const AFTER_ABORT_HINTS: Check["hints"] = [
  "The signal reaches a model request that is in flight. What does your code do when the signal is aborted between two requests?",
  "Give every run the same signal, and start no new run or retry once signal.aborted is true.",
];

export const hangUp: Check = {
  id: "hang-up",
  title: "a client that hangs up stops its run",
  hints: [
    "Which event tells you that the client has gone, and how does a run hear of it?",
    'Make an AbortController for each request, abort it in response.on("close"), and pass its signal to the run.',
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const advice = "Does the response's close event abort a signal that reaches run()?";
      await expectWholeAfter(world, site, "a hang-up during the answer", async (conversationId) => {
        const { reply, request, message } = await site.startHeld({ conversationId });
        const bystander = await site.startHeld({ customer: world.customers.other });
        reply.hangUp();
        await expectAborted(request, advice);
        bystander.release();
        await bystander.reply.done("another customer's run during a hang-up", "answered");
        return message;
      });

      const screening = hold();
      const screened = site.send(
        site.question({ screen: (request) => screening.wait(request).then(() => undefined) }),
        { conversationId: site.newConversation() },
      );
      const classifier = await reaching(screening.reached, screened);
      screened.hangUp();
      await expectAborted(
        classifier,
        "The classifier's run is a separate one. Is the signal in the context, and does step 4's guardrail pass it to run()?",
        CLASSIFIER_HINTS,
      ).finally(screening.release);

      await expectWholeAfter(world, site, "a hang-up during a tool", async (conversationId) => {
        const query = stopover();
        world.db.beforeCall = query.wait;
        const message = site.question();
        const reply = site.send(message, { conversationId });
        await reaching(query.reached, reply);
        reply.hangUp();
        await site.allGone();
        const before = world.api.calls.length;
        query.release();
        await delay(HEAD_START_MS);
        const [call] = deskCalls(world.api.calls.slice(before));
        if (!call) return message;
        throw new CheckFailure({
          expected: "After a hang-up during a tool, the model is not called again.",
          happened: "It was called with the tool's result.",
          file: DESK_FILE,
          advice:
            "A hang-up does abort a model request. Does anything call the model again afterwards, such as a retry?",
          hints: AFTER_ABORT_HINTS,
          mark: { call, note: "the client had gone" },
        });
      });

      for (const service of ["authenticate", "claimConversation"] as const) {
        await expectEarlyHangUpNoticed(site, service, (mishap) =>
          expectWholeAfter(world, site, `a hang-up during ${service}`, mishap),
        );
      }
    }),
};
