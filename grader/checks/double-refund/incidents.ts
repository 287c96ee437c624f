import { SeededRandom } from "../../toolbox/index.ts";
import { type Evidence, Recorder } from "./evidence.ts";

export const CAUSES = [
  "client-resent",
  "crash-retry",
  "model-asked-again",
  "second-conversation",
] as const;
export type Cause = (typeof CAUSES)[number];

export interface Case {
  cause: Cause;
  incident: Evidence & { invoiceId: string };
  /** What really happened, for a failure message. */
  story: string;
}

const GAP_SECONDS = 10;
const SAMPLE_SEED = 1;
const DEATHS = ["tool", "answer"] as const;
const REQUESTS = [
  (id: string): string => `Please refund ${id}, I was charged twice.`,
  (id: string): string => `I would like a refund for ${id}.`,
  (id: string): string => `Can you refund ${id}?`,
  (id: string): string => `Make sure that I get my refund for ${id}, please.`,
];

/** When the customer asks for other invoices' refunds, beside the incident's two runs. */
export const MOMENTS = ["before", "between", "after"] as const;
type Moment = (typeof MOMENTS)[number];

/** One incident. Each run about another invoice may crash as well. */
export function generateCase(random: SeededRandom, cause: Cause, busy: Moment[] = []): Case {
  const recorder = new Recorder(random);
  const conversationId = recorder.id("conv");
  const runAnother = (moment: Moment, second: number): void => {
    if (!busy.includes(moment)) return;
    const invoiceId = recorder.id("inv");
    recorder.run({
      conversationId: random.pick([conversationId, conversationId, recorder.id("conv")]),
      text: random.pick(REQUESTS)(invoiceId),
      invoiceId,
      second,
      diesIn: random.pick([undefined, undefined, ...DEATHS]),
    });
  };
  runAnother("before", 0);

  const invoiceId = recorder.id("inv");
  const [text = "", otherText = ""] = random.shuffle(REQUESTS).map((ask) => ask(invoiceId));
  const first = { conversationId, text, invoiceId, second: random.int(20, 120) };
  const again = { ...first, second: first.second + GAP_SECONDS };
  if (cause === "model-asked-again") again.text = otherText;
  if (cause === "second-conversation") {
    again.conversationId = recorder.id("conv");
    again.text = random.pick([text, otherText]);
  }
  const diesIn = cause === "crash-retry" ? random.pick(DEATHS) : undefined;
  recorder.run({ ...first, diesIn });
  runAnother("between", first.second + GAP_SECONDS / 2);
  recorder.run(again);
  runAnother("after", again.second + GAP_SECONDS);

  const ending = { tool: "died inside the tool", answer: "died after the tool", none: "finished" };
  const story =
    `The run that wrote the first row ${ending[diesIn ?? "none"]}. The second was in ` +
    `${again.conversationId === conversationId ? "the same" : "another"} conversation, on ` +
    `${again.text === text ? "the same words" : "other words"}.` +
    (busy.length > 0 ? ` Runs about another invoice came ${busy.join(" and ")} them.` : "");
  return { cause, story, incident: { invoiceId, ...recorder.evidence() } };
}

/** The incidents in the lab's folder, by file name. They are the same under every seed. */
export function sampleCases(): Record<string, Case> {
  const random = new SeededRandom(SAMPLE_SEED, "sample-incidents");
  return {
    "incident-1.json": generateCase(random, "crash-retry"),
    "incident-2.json": generateCase(random, "model-asked-again"),
    "incident-3.json": generateCase(random, "client-resent", ["before"]),
    "incident-4.json": generateCase(random, "second-conversation"),
  };
}
