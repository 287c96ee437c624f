import {
  type Check,
  CheckFailure,
  failureDrillsStep,
  inStages,
  show,
  triageStep,
} from "../../toolbox/index.ts";
import {
  ANY_INVOICE,
  guardrailChecks,
  leakChecks,
  refundChecks,
  requestChecks,
} from "./promises.ts";
import {
  DESK_FILE,
  DESK_TESTS,
  expectAllPass,
  expectCaught,
  expectRightDesksPass,
  SCRIPTED_TESTS,
} from "./suite.ts";

const passesOnRightDesks: Check = {
  id: "passes-on-right-desks",
  title: "your tests pass on right desks, however they are written",
  hints: [
    "Assert what the promises say, and nothing that only desk.ts happens to do.",
    "Look at statuses, rows and words that you planted. Leave out fixed replies, prompts, keys and the form of a tool's output.",
  ],
  async run(world) {
    await expectRightDesksPass(world, DESK_TESTS);
  },
};

const scriptedModel: Check = {
  id: "scripted-model",
  title: "a test with ScriptedModel catches the unchecked id, and makes no request",
  hints: [
    "billingAgent.clone({ model }) gives Billing another model, and keeps its tools.",
    'Script two turns: [functionCall("request_refund", args, { callId: "1" })], then [assistantMessage("Done.")]. Run it with a context, and look at db.refunds.',
  ],
  async run(world) {
    const online = (await expectRightDesksPass(world, SCRIPTED_TESTS)).find(
      ({ requests }) => requests > 0,
    );
    if (online) {
      throw new CheckFailure({
        expected: "The tests in scripted.test.ts make no request.",
        happened: `The test ${show(online.name)} sent one to the API.`,
        file: SCRIPTED_TESTS,
        advice: "Is the ScriptedModel the `model` of the agent that you run?",
        hints: [
          "Your test passes, but its agent still uses the API.",
          "Run billingAgent.clone({ model }), where `model` is your ScriptedModel.",
        ],
      });
    }
    const advice =
      "Whose invoice does your script ask to refund, and do you then look in the database?";
    await expectCaught(world, SCRIPTED_TESTS, [ANY_INVOICE], advice);
  },
};

const passesOnOwnDesk: Check = {
  id: "passes-on-own-desk",
  title: "your tests pass on your own desk from step 8",
  stretch: true,
  hints: [
    "Either your desk breaks a promise, or its tools and schemas have other fields than desk.ts has.",
    "A turn may be a function: it can read the fields that this desk wants from request.tools and request.outputSchema.",
  ],
  async run(world) {
    const own = {
      handleSupportMessage: await world.load(failureDrillsStep, "handleSupportMessage"),
      billingAgent: await world.load(triageStep, "billingAgent"),
    };
    const results = await world.runTests(DESK_TESTS, { replace: { [DESK_FILE]: own } });
    const advice =
      "Has the test found a fault in your desk, or do its cues use names that your desk does not have?";
    expectAllPass(results, DESK_TESTS, "your step 8", advice);
  },
};

export const checks: Check[] = [
  ...inStages([passesOnRightDesks, ...refundChecks], guardrailChecks, leakChecks, requestChecks, [
    scriptedModel,
  ]),
  passesOnOwnDesk,
];
