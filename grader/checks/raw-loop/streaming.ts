import { setImmediate as nextTurn } from "node:timers/promises";
import type * as RawLoop from "../../course/labs/raw-loop.ts";
import { answerOf, type Check, CheckFailure, hold, show, within } from "../../toolbox/index.ts";
import { expectResult, kindsOf } from "./results.ts";
import {
  agentWith,
  attemptStream,
  RUN_FILE as file,
  resolved,
  script,
  statusOf,
  statusTool,
} from "./runs.ts";

/** Only code that holds its text back ever waits this long. */
const PATIENCE_MS = 4_000;
const ASIDE = "Let me look at both of those services for you.";

/** What the items say, without the fields in which a stream's copy may differ. */
function gistOf(items: unknown[]): string {
  return JSON.stringify(items, [
    "type",
    "call_id",
    "name",
    "arguments",
    "output",
    "content",
    "text",
  ]);
}

export const streaming: Check = {
  id: "streaming",
  title: "a streamed run gives the same items, as they happen",
  hints: [
    "Make the loop an async generator. runStreamed hands it over, and run reads it to its end.",
    "With stream: true, yield each response.output_text.delta, and treat response.completed's `response` as you would an awaited reply.",
  ],
  async run(world) {
    const events: RawLoop.RunEvent[] = [];
    const items = (): unknown[] =>
      events.flatMap((event) => (event?.type === "item" ? [event.item] : []));
    const late = (what: string, happened: string): void =>
      world.fail(
        new CheckFailure({
          expected: "Events reach the caller while the run goes on.",
          happened,
          file,
          advice: `Yield each ${what} when you get it, and not when the reply or the run is over.`,
        }),
      );
    const tool = await statusTool(
      world,
      ({ service }, context) => `${service} is ${Object(context).mood}`,
    );
    const agent = await agentWith(world, { tools: [tool] });

    // The first reply stops after a few deltas, until the caller has had one.
    const gate = hold();
    let hear = (): void => {};
    const heard = new Promise<true>((resolve) => {
      hear = () => resolve(true);
    });
    gate.reached.then(async ({ call }) => {
      if (call.body.stream && !(await within(PATIENCE_MS, heard))) {
        late("delta", "The API had sent its first deltas and was waiting, yet no text event came.");
      }
      gate.release();
    });
    script(world, {
      calls: ["api", "dashboard"].map(statusOf),
      say: ASIDE,
      hold: gate,
      holdAfter: 2,
    });
    world.api.beforeReply = async ({ prompt }) => {
      if (prompt.items.at(-1)?.type !== "result") return;
      // A loop that queues its events may be a little ahead of its caller.
      await nextTurn();
      if (items().length > 0) return;
      late("item", "The tools had run and the second request had come, yet no item event had.");
    };
    const outcome = await attemptStream(world, agent, { context: { mood: "fine" } }, (event) => {
      events.push(event);
      if (event?.type === "text") hear();
    });
    const { value, calls } = resolved(outcome);
    expectResult(value, calls);

    if (gistOf(items()) !== gistOf(value.newItems)) {
      throw new CheckFailure({
        expected: `The item events are the result's newItems, each whole: ${kindsOf(value.newItems)}.`,
        happened: `They were: ${kindsOf(items())}.`,
        file,
        advice:
          "The API streams its own items only, and an item is empty when it is added. Your tools' results are items too.",
        hints: [
          "The run's result is right, but its item events differ from newItems.",
          "Yield an item event wherever you add to newItems: for each item of a completed reply, and for each tool's result.",
        ],
      });
    }
    const answer = answerOf(calls.at(-1)) ?? "";
    if (!answer.includes("api is fine")) {
      throw new CheckFailure({
        expected: "A streamed run gives its tools the context, as run does.",
        happened: `The model answered ${show(answer)}.`,
        file,
        advice: "Does runStreamed pass its options on to the loop?",
        hints: [
          "The events are right, but the tools got no context.",
          "Pass runStreamed's options on to the loop.",
        ],
      });
    }
    const text = events.map((event) => (event?.type === "text" ? event.delta : "")).join("");
    const isStreamed = calls.every(({ body }) => body.stream === true);
    if (isStreamed && text === ASIDE + answer) return;
    throw new CheckFailure({
      expected: `The requests are streamed, and the text events add up to ${show(ASIDE + answer)}.`,
      happened: isStreamed ? `They made ${show(text)}.` : "A request lacked `stream: true`.",
      file,
    });
  },
};
