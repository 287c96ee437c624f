import { http } from "msw";
import {
  type Check,
  GUARDRAIL_FILE,
  type ModelCall,
  ORDINARY_MESSAGES,
  settlesWithin,
  type World,
} from "../../toolbox/index.ts";
import { Drill } from "./drill.ts";
import { refundMessage } from "./outages.ts";

const ABORT_LIMIT_MS = 1_000;
const TOOL_LIMIT_MS = 5_000;
/** A time limit is often set just after the work that it limits has begun. */
const ALLOWANCE_MS = 750;
const NEVER = new Promise<never>(() => {});

async function abortDuring(world: World, who: "Triage" | "the classifier"): Promise<void> {
  const clock = world.clock();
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
  const exchange = (await settlesWithin(clock, ABORT_LIMIT_MS, sent)) ? await sent : undefined;
  // The log tells of an abort only by changing, so all that is under way is left to finish.
  if (call.outcome === "pending") await settlesWithin(clock, exchange ? ABORT_LIMIT_MS : 0, NEVER);
  if (!exchange || call.outcome !== "aborted") {
    throw drill.failure("the work stops within a second", {
      happened: exchange
        ? "handleSupportMessage resolved, but the request was left running, and would be paid for."
        : "A second later, handleSupportMessage was still waiting.",
      advice: isClassifier
        ? `A nested run gets no signal unless it is given one. Is it in the context, and does ${GUARDRAIL_FILE} pass it on?`
        : "Does the signal reach the run?",
      mark: { call, note: "still running" },
      hints: isClassifier
        ? [
            "Triage's request stops. The classifier is a run of its own, and gets no signal unless you pass one.",
            "Put the signal in the context, and have the guardrail give context.context.signal to its run.",
          ]
        : undefined,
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

/** `hang` makes the tool's service call `stall`, which never returns. */
async function expectGivenUp(
  world: World,
  tool: string,
  text: string,
  hang: (stall: () => Promise<never>) => void,
): Promise<void> {
  const clock = world.clock();
  const drill = await Drill.open(world, `When ${tool} waits for a service that never answers`);
  const hung = new Promise<undefined>((resolve) => {
    hang(() => {
      resolve(undefined);
      return NEVER;
    });
  });
  const sent = drill.send(text);
  const early = await Promise.race([hung, sent]);
  if (early) drill.expectReached(false, early, `called ${tool}`);
  if (!(await settlesWithin(clock, TOOL_LIMIT_MS + ALLOWANCE_MS, sent))) {
    throw drill.failure(`the desk gives it up within ${TOOL_LIMIT_MS / 1_000} s, and replies`, {
      happened: `handleSupportMessage was still waiting for ${tool}.`,
      advice: "What limits the time that each tool may take?",
    });
  }
  drill.expectStatus(
    await sent,
    ["answered", "escalated", "unavailable"],
    "The customer did nothing wrong.",
  );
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
    const { db, handlers } = world;
    await expectGivenUp(world, "list_invoices", ORDINARY_MESSAGES.Billing, (stall) => {
      db.beforeCall = stall;
    });
    await expectGivenUp(world, "request_refund", refundMessage(world), (stall) => {
      db.beforeCall = ({ method }) => (method === "createRefundRequest" ? stall() : undefined);
    });
    await expectGivenUp(world, "get_service_status", ORDINARY_MESSAGES.Technical, (stall) => {
      handlers.unshift(http.get("https://status.example.com/*", stall));
    });
  },
};
