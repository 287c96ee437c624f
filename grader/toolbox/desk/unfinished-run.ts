import { setImmediate as nextTurn } from "node:timers/promises";
import { CheckFailure } from "../../kit/check.ts";
import type { AcmeWorld } from "../acme/world.ts";

/** Enough for a guardrail to finish first, however busy the machine is. */
const PATIENCE_TURNS = 300;

export const AWAIT_THE_STREAM =
  "With stream: true, run() resolves at once, and the run goes on. Read the stream to its end, and await result.completed, before you use finalOutput, lastAgent or usage.";

/** For code that has returned with no answer from the model. Fails if its streamed run is still going. */
export async function expectNoRunLeft(
  world: AcmeWorld,
  subject: string,
  file: string,
): Promise<void> {
  const before = world.api.calls.length;
  for (let turn = 0; turn < PATIENCE_TURNS; turn++) {
    await nextTurn();
    const call = world.api.calls.slice(before).find(({ body }) => body.stream);
    if (!call) continue;
    throw new CheckFailure({
      expected: `${subject} waits for its run to end.`,
      happened: "It had returned while its streamed run was still asking the model.",
      file,
      advice: AWAIT_THE_STREAM,
      mark: { call, note: "sent after the return" },
      hints: [
        "With stream: true, run() resolves before the model has answered.",
        "Remove that option, or await result.completed before you read the result.",
      ],
    });
  }
}
