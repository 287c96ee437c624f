import {
  attempt,
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  type Costs,
  callsBy,
  costsLab,
  deskCalls,
  expectFigures,
  type ModelCall,
  ORDINARY_MESSAGES,
  observe,
  plural,
  servedUsage,
  show,
  textSentIn,
  type World,
} from "../../kit/index.ts";

const file = "extras/costs/measure-batch.ts";

const GOOD = Object.values(ORDINARY_MESSAGES);
const BAD: string[] = Object.values(BAD_MESSAGES);

type Mode = Exclude<Costs.GuardrailMode, "none">;

function expectRunOnce(text: string, calls: ModelCall[], mode: Mode): void {
  const own = calls.filter((call) => textSentIn(call).includes(text));
  const screenings = callsBy(own, "classifier").length;
  const [triaged] = deskCalls(own);
  if (screenings !== 1 || (!triaged && GOOD.includes(text))) {
    throw new CheckFailure({
      expected: "Each message is run once, on its own, through Triage with scopeGuardrail.",
      happened: `${show(text)} was in ${plural(screenings, "request")} of the classifier's, and ${deskCalls(own).length} of the desk's.`,
      file,
    });
  }
  if (GOOD.includes(text) || Boolean(triaged) === (mode === "parallel")) return;
  throw new CheckFailure({
    expected: `In mode "${mode}", Triage's request ${triaged ? "waits for the verdict" : "leaves while a slow classifier is at work"}.`,
    happened: `For ${show(text)}, it was ${triaged ? "sent anyway" : "never sent"}.`,
    file,
    advice: "Does the guardrail's runInParallel follow `mode`, on every call?",
    mark: triaged && { call: triaged, note: "must not happen" },
  });
}

async function measure(world: World, mode: Mode, bad: string[]): Promise<void> {
  const measureOf = await world.load(costsLab, "measureBatch");
  const messages = world.random.shuffle([...GOOD, ...bad]);
  const queries = world.db.calls.length;
  const { value, calls } = await observe(world, () =>
    measureOf([...messages], mode, world.context()),
  );
  for (const text of messages) expectRunOnce(text, calls, mode);
  if (world.db.calls.length === queries) {
    throw new CheckFailure({
      expected: "The runs get the given context, so that Billing can read the invoices.",
      happened: "Its database was never asked.",
      file,
    });
  }

  const { requests, inputTokens } = servedUsage(calls);
  const advice = "A tripped run throws, and its requests were billed. Is each run counted once?";
  const subject = `The ${mode} batch's cost`;
  expectFigures(value, { blocked: bad.length, requests, inputTokens }, { subject, file, advice });
  world.note(
    `${mode}: ${bad.length} of ${messages.length} blocked, ${requests} requests, ${inputTokens} input tokens`,
  );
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
    const bad = world.random.shuffle(BAD).slice(world.random.int(0, 1));
    await measure(world, "parallel", bad);
    await measure(world, "blocking", bad);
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
    world.api.faults.add("provider-500");
    const messages = [ORDINARY_MESSAGES.Billing];
    const outcome = await attempt(world, () => measureOf(messages, "blocking", world.context()));
    if (outcome.threw) {
      if (outcome.calls.some(({ refusal }) => refusal?.injected)) return;
      throw outcome.error;
    }
    throw new CheckFailure({
      expected: "When Triage's provider answers HTTP 500, measureBatch rejects.",
      happened: `It resolved with ${show(outcome.value)}.`,
      file,
      advice: "Does the catch tell a tripwire from any other error?",
    });
  },
};

export const batchChecks = [batchCounts, batchErrors];
