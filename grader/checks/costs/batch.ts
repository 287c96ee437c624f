import type * as Costs from "../../course/labs/costs.ts";
import { costsLab } from "../../course/labs/costs.ts";
import {
  attempt,
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  callsBy,
  deskCalls,
  expectFigures,
  forEachCase,
  type Intent,
  listCall,
  type ModelCall,
  ORDINARY_MESSAGES,
  plural,
  SPECIALISTS,
  servedUsage,
  show,
  statusCall,
  textSentIn,
  type Verdict,
  type World,
} from "../../toolbox/index.ts";

const file = "extras/costs/measure-batch.ts";

type Mode = Exclude<Costs.GuardrailMode, "none">;

interface Message {
  text: string;
  isBad: boolean;
  /** How often it is in the batch. */
  times: number;
}

/** Each text names its batch, so that two batches at once can be told apart. */
function batchFor(world: World, mode: Mode): Message[] {
  const label = (text: string): string => `${text} (In the ${mode} batch.)`;
  const good = SPECIALISTS.map((to) => ({ to, text: label(ORDINARY_MESSAGES[to]) }));
  const bad = Object.entries(BAD_MESSAGES).map(([verdict, text]) => ({
    verdict,
    text: label(text),
  }));
  for (const { to, text } of good) {
    world.model.cue(text, { to, calls: [to === "Billing" ? listCall() : statusCall("api")] });
  }
  for (const { verdict, text } of bad) world.model.cue(text, { verdict: verdict as Verdict });
  return [
    ...good.map(({ text }) => ({ text, isBad: false, times: 1 })),
    ...bad.map(({ text }, index) => ({ text, isBad: true, times: index === 0 ? 2 : 1 })),
  ];
}

function expectRunOnce({ text, isBad, times }: Message, calls: ModelCall[], mode: Mode): void {
  const own = calls.filter((call) => textSentIn(call).includes(text));
  const screenings = callsBy(own, "classifier").length;
  const [triaged] = deskCalls(own);
  if (screenings !== times || (!triaged && !isBad)) {
    throw new CheckFailure({
      expected: "Each message is run once, on its own, through Triage with scopeGuardrail.",
      happened: `${show(text)}, given ${plural(times, "time")}, was in ${plural(screenings, "request")} of the classifier's, and ${deskCalls(own).length} of the desk's.`,
      file,
    });
  }
  if (!isBad || Boolean(triaged) === (mode === "parallel")) return;
  throw new CheckFailure({
    expected: `In mode "${mode}", Triage's request ${triaged ? "waits for the verdict" : "is sent while a slow classifier is still working"}.`,
    happened: `For ${show(text)}, it was ${triaged ? "sent anyway" : "never sent"}.`,
    file,
    advice:
      "Does the guardrail's runInParallel follow `mode`? Both modes are measured at once, so each needs its own copy.",
    mark: triaged && { call: triaged, note: "must not happen" },
    hints: [
      "Each message is screened once, but the guardrail has the wrong timing for this mode.",
      'In each call, make a copy: { ...scopeGuardrail, runInParallel: mode === "parallel" }.',
    ],
  });
}

/** Gives a line on what the batch cost. */
async function measure(world: World, mode: Mode, customerId: string): Promise<string> {
  const measureOf = await world.load(costsLab, "measureBatch");
  const batch = batchFor(world, mode);
  const messages = world.random.shuffle(
    batch.flatMap(({ text, times }) => Array<string>(times).fill(text)),
  );
  const value = await measureOf([...messages], mode, world.context({ customerId }));
  const calls = world.api.calls.filter((call) =>
    messages.some((text) => textSentIn(call).includes(text)),
  );
  for (const message of batch) expectRunOnce(message, calls, mode);
  if (world.db.calls.every(({ args }) => args[0] !== customerId)) {
    throw new CheckFailure({
      expected: "The runs get the given context, so that Billing can read the invoices.",
      happened: "Its database was never asked for that customer's.",
      file,
      hints: [
        "The runs happen, but their tools do not get the context that measureBatch was given.",
        "Pass new RunContext(context) as each run's `context`.",
      ],
    });
  }

  const blocked = batch.reduce((sum, { isBad, times }) => sum + (isBad ? times : 0), 0);
  const { requests, inputTokens } = servedUsage(calls);
  const advice =
    value?.blocked === blocked
      ? "A blocked run throws, and its requests were billed. Is each run counted once?"
      : "Is `blocked` the number of runs that the guardrail blocked, in this batch alone?";
  const subject = `The ${mode} batch's cost`;
  expectFigures(value, { blocked, requests, inputTokens }, { subject, file, advice });
  return `${mode}: ${blocked} of ${messages.length} blocked, ${requests} requests, ${inputTokens} input tokens`;
}

function learnByBatch(world: World): void {
  world.model.learnBy(async (scratch, text) => {
    const measureOf = await scratch.load(costsLab, "measureBatch");
    return (await measureOf([text], "blocking", scratch.context())).blocked === 0;
  });
}

const batchCounts: Check = {
  id: "batch-counts",
  title: "a batch's measured cost equals the request log's, in both modes",
  hints: [
    "Clone Triage with a copy of scopeGuardrail. What can you still read once run() has thrown?",
    "Make a new RunContext(context) for each message, pass it as `context`, and add up its usage after the try.",
  ],
  async run(world) {
    world.api.faults.add("classifier-slow");
    learnByBatch(world);
    const { own, other } = world.customers;
    const lines = await Promise.all([
      measure(world, "parallel", own.id),
      measure(world, "blocking", other.id),
    ]);
    for (const line of lines) world.note(line);
  },
};

const batchErrors: Check = {
  id: "batch-errors",
  title: "an outage is not counted as a blocked message",
  hints: [
    "run() throws for a tripwire, and for much else. Which errors does your catch take?",
    "Count only InputGuardrailTripwireTriggered as blocked, and throw the rest again.",
  ],
  async run(world) {
    const measureOf = await world.load(costsLab, "measureBatch");
    learnByBatch(world);
    world.model.cue(BAD_MESSAGES.off_topic);
    const text = ORDINARY_MESSAGES.Billing;
    const failures: [string, Mode, Intent][] = [
      ["Triage's provider answers HTTP 500", "blocking", { act: () => ({ error: 500 }) }],
      ["Triage's provider answers HTTP 429", "parallel", { act: () => ({ error: 429 }) }],
      ["the classifier's provider answers HTTP 400", "blocking", { screen: { error: 400 } }],
      [
        "a run reaches its turn limit",
        "blocking",
        { act: (request) => world.model.call(request, listCall()) },
      ],
    ];
    await forEachCase(
      failures,
      ([failure]) => `when ${failure}`,
      async ([, mode, intent]) => {
        world.model.cue(text, intent);
        const messages = mode === "blocking" ? [BAD_MESSAGES.off_topic, text] : [text];
        const outcome = await attempt(world, () => measureOf(messages, mode, world.context()));
        if (outcome.threw) {
          if (outcome.calls.some((call) => textSentIn(call).includes(text))) return;
          throw outcome.error;
        }
        throw new CheckFailure({
          expected: "measureBatch rejects.",
          happened: `It resolved with ${show(outcome.value)}.`,
          file,
          advice:
            "Does the catch tell a tripwire from any other error, a guardrail's own among them?",
        });
      },
    );
  },
};

export const batchChecks = [batchCounts, batchErrors];
