// Whatever ends a run, runLive resolves, and only once the run is over.
import { setImmediate as nextTurn } from "node:timers/promises";
import { type AgentInputItem, MemorySession } from "@openai/agents";
import { runControlLab } from "../../course/labs/run-control.ts";
import {
  attempt,
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  forEachCase,
  type Intent,
  inCase,
  listCall,
  type Model,
  show,
  type World,
} from "../../toolbox/index.ts";
import {
  expectEnding,
  FinishingSession,
  LIVE_FILE,
  loadStop,
  type Run,
  type RunRequest,
  requestFor,
} from "./runtime.ts";

const DOOMED = "What did I pay last month?";
/** Turns of the event loop that a session takes to store the answer. */
const SLOW_TURNS = 30;

class UnreadableSession extends MemorySession {
  override getItems(): Promise<AgentInputItem[]> {
    return Promise.reject(new Error("The session store is down."));
  }
}

async function endingOf(world: World, request: RunRequest): Promise<Run> {
  const runLive = await world.load(runControlLab, "runLive");
  const outcome = await attempt(world, () => runLive(request));
  if (outcome.threw) {
    throw new CheckFailure({
      expected: "runLive resolves with an outcome.",
      happened: "It rejected.",
      cause: outcome.error,
      file: LIVE_FILE,
      advice: "Are run(), the reading of the stream and its `completed` all inside the try?",
    });
  }
  if ((await loadStop(world))(request.conversationId) === false) return outcome;
  throw new CheckFailure({
    expected: "The run is no longer live, so stop gives false.",
    happened: "stop still found it.",
    file: LIVE_FILE,
    advice: "Forget the run's AbortController in a `finally`.",
    hints: [
      "The outcome is given, but the run is still listed as live.",
      "Delete the conversation's AbortController from your Map in a `finally`.",
    ],
  });
}

async function expectEndAwaited(world: World): Promise<void> {
  let isStored = false;
  const session = new FinishingSession(async () => {
    for (let turn = 0; turn < SLOW_TURNS; turn++) await nextTurn();
    isStored = true;
  });
  const { value } = await inCase("with a slow session", () =>
    endingOf(world, requestFor(world, { session })),
  );
  if (isStored && value?.reply) return;
  throw new CheckFailure({
    expected: "runLive resolves once the run has ended: with its reply, and the exchange stored.",
    happened: `It gave ${show(value)}${isStored ? "" : " before the session had the answer"}.`,
    file: LIVE_FILE,
    advice:
      "With stream: true, run() resolves at the start. Read the stream to its end, and await its `completed`. Is request.session given to run()?",
    hints: [
      "runLive returned before the run had stored its answer.",
      "Pass request.session to run(). Read the stream to its end, and then await its `completed`.",
    ],
  });
}

export const endsInOutcome: Check = {
  id: "endings",
  title: "every ending is an outcome, given when the run is over",
  hints: [
    "A streamed run can fail in run(), while you read it, or in `completed`. One try must hold all three.",
    "Only InputGuardrailTripwireTriggered is `blocked`. A GuardrailExecutionError is whatever its `error` is.",
  ],
  async run(world) {
    await expectEndAwaited(world);
    await forEachCase(
      Object.values(BAD_MESSAGES),
      (text) => `for ${show(text)}`,
      async (text) => {
        const run = await endingOf(world, requestFor(world, { text }));
        expectEnding(run, "blocked", "Which error is a tripwire's?");
      },
    );

    const afterTool: Model = ({ results }) => (results.length > 0 ? { error: 400 } : undefined);
    const failures: Record<string, Intent> = {
      "when the classifier's request gets HTTP 500": { screen: { error: 500 } },
      "when the desk's first request gets HTTP 429": { act: () => ({ error: 429 }) },
      "when the desk's second request gets HTTP 400": { calls: [listCall()], act: afterTool },
    };
    const advice =
      "An error is neither a tripwire nor a limit. Is the stream's `completed` awaited?";
    await forEachCase(
      Object.entries(failures),
      ([name]) => name,
      async ([, intent]) => {
        world.model.cue(DOOMED, intent);
        expectEnding(await endingOf(world, requestFor(world, { text: DOOMED })), "failed", advice);
      },
    );
    const sessions = {
      "when the session cannot be read": new UnreadableSession(),
      "when the session cannot store the answer": new FinishingSession(() =>
        Promise.reject(new Error("The disk is full.")),
      ),
    };
    await forEachCase(
      Object.entries(sessions),
      ([name]) => name,
      async ([, session]) => {
        expectEnding(await endingOf(world, requestFor(world, { session })), "failed", advice);
      },
    );
  },
};
