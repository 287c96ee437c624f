import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import {
  type Check,
  type Exchange,
  GUARDRAIL_FILE,
  type ModelCall,
  ORDINARY_MESSAGES,
  type World,
  within,
} from "../../kit/index.ts";
import { Drill } from "./drill.ts";

const ABORT_LIMIT_MS = 1_000;
const TOOL_LIMIT_MS = 5_000;
/** A tool that is given up at the limit still leaves the model to write its answer. */
const ANSWER_ALLOWANCE_MS = 750;
const LOOK_AGAIN_MS = 5;

/** The log tells of an abort only by changing, so it has to be watched. */
async function isAbortedBy(deadline: number, call: ModelCall): Promise<boolean> {
  while (call.outcome === "pending" && performance.now() < deadline) await delay(LOOK_AGAIN_MS);
  return call.outcome === "aborted";
}

async function abortDuring(world: World, who: "Triage" | "the classifier"): Promise<void> {
  const isClassifier = who === "the classifier";
  const drill = await Drill.open(world, `When the signal aborts while ${who} waits for the model`);
  world.api.faults.add(isClassifier ? "classifier-hangs" : "provider-hangs");
  const asked = new Promise<ModelCall>((resolve) => {
    world.api.beforeReply = (call) => {
      if (call.isClassifier === isClassifier) resolve(call);
    };
  });
  const controller = new AbortController();
  const sent = drill.send(ORDINARY_MESSAGES.Billing, { signal: controller.signal });
  const call = await Promise.race([asked, sent]);
  if ("result" in call) return drill.expectReached(false, call, `asked ${who}`);

  controller.abort();
  const deadline = performance.now() + ABORT_LIMIT_MS;
  const exchange = await within(ABORT_LIMIT_MS, sent);
  if (!exchange || !(await isAbortedBy(deadline, call))) {
    throw drill.failure("the work stops within a second", {
      happened: exchange
        ? "handleSupportMessage resolved, but the request was left running, and would be paid for."
        : "A second later, handleSupportMessage was still waiting.",
      advice: isClassifier
        ? `A nested run gets no signal unless it is given one. Is it in the context, and does ${GUARDRAIL_FILE} pass it on?`
        : "Does the signal reach the run?",
      mark: { call, note: "still running" },
    });
  }
  drill.expectStatus(exchange, ["unavailable", "escalated", "blocked"], "Nothing was answered.");
}

export const stopsOnAbort: Check = {
  id: "abort",
  title: "an abort stops the work within a second, the classifier's too",
  stretch: true,
  hints: [
    "A run takes a signal option, and passes it to its own requests and tools.",
    "The classifier is a run of its own. Put the signal in the context, and have the guardrail " +
      "give context.context.signal to that run.",
  ],
  async run(world) {
    await abortDuring(world, "Triage");
    await abortDuring(world, "the classifier");
  },
};

/** Sends a message, and returns once its tool is waiting for the database. */
async function sendUntilHung(world: World, drill: Drill): Promise<{ sent: Promise<Exchange> }> {
  // A conversation of its own, so that it cannot queue behind a message that still hangs.
  const { conversationId } = world.context();
  const hung = new Promise<undefined>((resolve) => {
    world.db.beforeCall = () => resolve(undefined);
  });
  const sent = drill.send(ORDINARY_MESSAGES.Billing, { conversationId });
  const early = await Promise.race([hung, sent]);
  if (early) drill.expectReached(false, early, "called the database");
  return { sent };
}

/** Makes the next timer run out at once, if it would have within the limit. */
async function sendSkippingWait(world: World, drill: Drill): Promise<Exchange | undefined> {
  const clock = world.clock();
  const { sent } = await sendUntilHung(world, drill);
  // A time limit is often set just after the work that it limits has begun.
  await nextTurn();
  sent.catch(() => {});
  return (await clock.expireNext(TOOL_LIMIT_MS)) ? within(ANSWER_ALLOWANCE_MS, sent) : undefined;
}

async function sendAndWait(world: World, drill: Drill): Promise<Exchange | undefined> {
  const { sent } = await sendUntilHung(world, drill);
  return within(TOOL_LIMIT_MS + ANSWER_ALLOWANCE_MS, sent);
}

export const givesUpHungTool: Check = {
  id: "hung-tool",
  title: "a hung tool is given up within 5 s",
  stretch: true,
  hints: [
    "By default the SDK waits for a tool for ever, and maxTurns does not count seconds.",
    "A tool with timeoutMs is given up, and the model is told so. Set it where the tool is made, " +
      "or on a copy: { ...tool, timeoutMs }.",
  ],
  async run(world) {
    const drill = await Drill.open(world, "When a database call never returns");
    world.db.faults.add("db-hangs");
    // Whatever a skipped wait does not settle is tried again by the real clock.
    const exchange = (await sendSkippingWait(world, drill)) ?? (await sendAndWait(world, drill));
    if (!exchange) {
      throw drill.failure(`the desk gives it up within ${TOOL_LIMIT_MS / 1_000} s, and replies`, {
        happened: "handleSupportMessage was still waiting for list_invoices.",
        advice: "What limits the time that a tool may take?",
      });
    }
    drill.expectStatus(
      exchange,
      ["answered", "escalated", "unavailable"],
      "The customer did nothing wrong.",
    );
  },
};
