import { SeededRandom } from "../../kit/index.ts";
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

/** One incident. With `isBusy`, another invoice's refund comes first, and may crash as well. */
export function generateCase(random: SeededRandom, cause: Cause, isBusy: boolean): Case {
  const recorder = new Recorder(random);
  const conversationId = recorder.id("conv");
  if (isBusy) {
    const invoiceId = recorder.id("inv");
    recorder.run({
      conversationId: random.pick([conversationId, conversationId, recorder.id("conv")]),
      text: random.pick(REQUESTS)(invoiceId),
      invoiceId,
      second: 0,
      diesIn: random.pick([undefined, undefined, ...DEATHS]),
    });
  }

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
  recorder.run(again);

  const ending = { tool: "died inside the tool", answer: "died after the tool", none: "finished" };
  const story =
    `The run that wrote the first row ${ending[diesIn ?? "none"]}. The second was in ` +
    `${again.conversationId === conversationId ? "the same" : "another"} conversation, on ` +
    `${again.text === text ? "the same words" : "other words"}.` +
    (isBusy ? " An earlier run concerned another invoice." : "");
  return { cause, story, incident: { invoiceId, ...recorder.evidence() } };
}

/** The incidents in the lab's folder, by file name. They are the same under every seed. */
export function sampleCases(): Record<string, Case> {
  const random = new SeededRandom(SAMPLE_SEED, "sample-incidents");
  return {
    "incident-1.json": generateCase(random, "crash-retry", false),
    "incident-2.json": generateCase(random, "model-asked-again", false),
    "incident-3.json": generateCase(random, "client-resent", true),
    "incident-4.json": generateCase(random, "second-conversation", false),
  };
}
