// The ways in which a run ends without an answer.
import type * as RawLoop from "../../course/labs/raw-loop.ts";
import { type Check, CheckFailure, inCase, type Turn } from "../../toolbox/index.ts";
import {
  agentWith,
  expectThrown,
  RUN_FILE as file,
  script,
  statusOf,
  statusTool,
  WAYS,
} from "./runs.ts";

const DEFAULT_MAX_TURNS = 10;
const ENDLESS: Turn[] = Array(40).fill(statusOf("api"));
const HANDOFF = { call: "transfer_to_Blue" };

export const loopErrors: Check = {
  id: "loop-errors",
  title: "the turn limit and an unknown tool throw errors of their own",
  hints: [
    "A model may never stop calling tools, and may call one that you never offered.",
    "Loop while the requests made are fewer than maxTurns, and throw after the loop. Throw too when no tool has a call's name.",
  ],
  async run(world) {
    const tools = [await statusTool(world, () => "fine")];
    const front = async (own: typeof tools): Promise<RawLoop.Agent> =>
      agentWith(world, { tools, handoffs: [await agentWith(world, { name: "Blue", tools: own })] });
    const agent = await front(tools);

    // A handoff is a turn like any other, and the count goes on after it.
    script(world, statusOf("api"), HANDOFF, ...ENDLESS);
    const few = world.random.int(3, 5);
    const caps = [
      ["run", few],
      ["run", undefined],
      ["run", DEFAULT_MAX_TURNS + 1],
      ["run", 0],
      ["runStreamed", few],
    ] as const;
    for (const [way, maxTurns] of caps) {
      const outcome = await WAYS[way](
        world,
        agent,
        maxTurns === undefined ? undefined : { maxTurns },
      );
      // To refuse a cap of 0 outright is as good.
      if (maxTurns === 0 && outcome.threw && outcome.calls.length === 0) continue;
      await inCase("when the model never stops", () =>
        expectThrown(world, outcome, "MaxTurnsExceededError", way),
      );
      const cap = maxTurns ?? DEFAULT_MAX_TURNS;
      if (outcome.calls.length === cap) continue;
      throw new CheckFailure({
        expected: `With ${maxTurns === undefined ? "no maxTurns" : `maxTurns: ${cap}`}, an endless ${way} makes ${cap} requests.`,
        happened: `It made ${outcome.calls.length}.`,
        file,
        advice:
          way === "run" && maxTurns === few
            ? "A turn is one request, whichever agent makes it. Where does your count start, and when is it compared?"
            : `A run with maxTurns: ${few} was counted rightly. Does ${way} use the cap that it is given, 0 too, and ${DEFAULT_MAX_TURNS} only when there is none?`,
      });
    }

    const unknown = (call: string): Turn => ({ call, unchecked: true });
    const strays: [keyof typeof WAYS, string, Turn[]][] = [
      ["run", "a tool that is not there", [unknown("look_up_order")]],
      ["runStreamed", "a tool that is not there", [unknown("look_up_order")]],
      ["run", 'a tool named "constructor"', [unknown("constructor")]],
      ["run", "a handoff that is not there", [unknown("transfer_to_Nobody")]],
      [
        "run",
        "the earlier agent's tool after a handoff",
        [HANDOFF, { ...statusOf("api"), unchecked: true }],
      ],
    ];
    for (const [way, what, turns] of strays) {
      script(world, ...turns);
      const outcome = await WAYS[way](world, await front([]));
      await inCase(`when the model calls ${what}`, () =>
        expectThrown(world, outcome, "UnknownToolError", way),
      );
    }
  },
};
