import {
  answerOf,
  type Check,
  CheckFailure,
  forEachCase,
  inCase,
  type ModelCall,
  ORDINARY_MESSAGES,
  show,
  type World,
} from "../../toolbox/index.ts";
import { HOW_TO } from "./model.ts";
import {
  DESK_FILE,
  expectEnding,
  FinishingSession,
  holdAt,
  LIVE_FILE,
  loadStop,
  promptly,
  type RunEvent,
  requestFor,
  runLive,
  runToEnd,
} from "./runtime.ts";

export const streamsEvents: Check = {
  id: "live-events",
  title: "progress and text reach the caller in order, during the run",
  hints: [
    "Run with stream: true, and pass each delta on as you read it.",
    "The stream is silent while a tool works. Have the tool call request.onEvent itself.",
  ],
  async run(world) {
    const events: RunEvent[] = [];
    const has = (type: string): boolean => events.some((event) => event?.type === type);
    // Each part of the run is held until its event has come, so only live events let it end.
    const waiting = new Map<string, () => void>();
    const arrival = async (type: string): Promise<void> => {
      if (!has(type)) await new Promise<void>((resolve) => waiting.set(type, resolve));
    };
    const onEvent = (event: RunEvent): void => {
      events.push(event);
      waiting.get(event?.type)?.();
    };
    const holdFor = (type: string, moment: string, file: string): Promise<void> =>
      promptly(arrival(type), {
        expected: `onEvent gets a "${type}" event while ${moment}.`,
        happened: "The run was held there, and none came.",
        file,
        advice: "Is it sent when it happens, or kept until later?",
      }).catch((failure) => world.fail(failure));
    world.db.beforeCall = () => holdFor("progress", "the database is being read", DESK_FILE);
    const session = new FinishingSession(() => holdFor("text", "the run goes on", LIVE_FILE));

    for (const text of [ORDINARY_MESSAGES.Billing, HOW_TO]) {
      events.length = 0;
      const { value, calls } = await runToEnd(world, requestFor(world, { text, session, onEvent }));
      const answer = answerOf(calls.at(-1));
      const deltas = events.filter((event) => event?.type === "text").map(({ delta }) => delta);
      const isWhole = deltas.join("") === answer && value?.reply === answer;
      if (isWhole && deltas.length > 1 && (text === HOW_TO || events[0]?.type === "progress"))
        continue;
      throw new CheckFailure({
        expected: `Any progress comes first, then deltas that add up to the reply: ${show(answer)}.`,
        happened: `The events began ${show(events.slice(0, 2))}. The deltas made ${show(deltas.join(""))}, and the reply was ${show(value?.reply)}.`,
        file: LIVE_FILE,
        advice:
          deltas.join("") !== answer || deltas.length <= 1
            ? "Pass on each of the desk's text deltas once, as it is, and nothing of a nested run's."
            : isWhole
              ? "The deltas are right. Does the tool send its progress event, before any other?"
              : "The deltas are right. Is the reply the run's finalOutput?",
        hints:
          deltas.join("") === answer && deltas.length > 1
            ? isWhole
              ? [
                  "The text events are right. The progress event is missing, or late.",
                  "Have the tool call request.onEvent with its progress, before it does its work.",
                ]
              : [
                  "The text events are right. Only the reply is wrong.",
                  "After `completed`, set the reply to the run's finalOutput.",
                ]
            : undefined,
      });
    }
  },
};

function abortOf(world: World, call: ModelCall): Promise<void> {
  return new Promise((resolve) => {
    world.api.afterReply = (exchange) => exchange.call === call && resolve();
  });
}

function expectStopAnswer(found: unknown, wanted: boolean, asked: string): void {
  if (found === wanted) return;
  throw new CheckFailure({
    expected: `stop gives ${wanted} ${asked}.`,
    happened: `It gave ${show(found)}.`,
    file: LIVE_FILE,
    advice: "Keep one AbortController for each conversation, from its run's start to its end.",
  });
}

export const stopsRuns: Check = {
  id: "stop",
  title: "stop ends one conversation's run, wherever it has got to",
  hints: [
    "Keep a Map from conversation id to AbortController, and give run() the signal.",
    "The classifier's run is a separate one. It can find the signal in the context.",
    "An aborted stream can end with no error, so ask the signal how the run ended.",
  ],
  async run(world) {
    const stop = await loadStop(world);
    const bystander = await holdAt(world, 2, () => runLive(world, requestFor(world)));

    // One conversation throughout: a stop must not outlast the run that it ended.
    const { conversationId } = world.context();
    expectStopAnswer(stop(conversationId), false, "for a conversation that has had no run");

    await forEachCase(
      ["classifier", "desk", "researcher", "desk"],
      (caller) => `with stop() during the ${caller}'s call`,
      async (caller, index) => {
        const request = requestFor(world, { text: HOW_TO, conversationId });
        const { call, running } = await holdAt(world, index + 1, () => runLive(world, request));
        const aborted = abortOf(world, call);
        expectStopAnswer(stop(request.conversationId), true, "for a live run");
        const [run] = await promptly(Promise.all([running, aborted]), {
          expected: "That request is aborted and runLive resolves.",
          happened: `The ${caller}'s request was left open, or the run went on waiting.`,
          file: call.isClassifier ? DESK_FILE : LIVE_FILE,
          advice: "Is the signal given to the run that made this call?",
          mark: { call, note: "stopped here" },
        });
        expectEnding(run, "stopped", "An aborted stream can end quietly. Ask the signal.");
        expectStopAnswer(stop(request.conversationId), false, "once the run has ended");
      },
    );

    world.db.beforeCall = () => void stop(conversationId);
    const inTool = await runLive(world, requestFor(world, { conversationId }));
    world.db.beforeCall = undefined;
    await inCase("after stop() while a tool works", () =>
      expectEnding(inTool, "stopped", "An abort has several errors. Ask the signal."),
    );

    bystander.release();
    const status = (await bystander.running).value?.status;
    if (status === "done") return;
    throw new CheckFailure({
      expected: "Another conversation's run goes on to its end.",
      happened: `Its status was ${show(status)}.`,
      file: LIVE_FILE,
      advice: "Does each run have an AbortController of its own?",
      hints: [
        "stop works, but it ended another conversation's run too.",
        "Make a new AbortController in each runLive, and keep it under that conversation's id.",
      ],
    });
  },
};
