import type { Expected, ToolCall } from "../../course/labs/prompts.ts";
import { type Check, PLANS, type World } from "../../toolbox/index.ts";
import { call, type Example, expectScores } from "./examples.ts";

type Row = [when: string, calls: ToolCall[], passes: boolean, why: string];

const QUESTION = "Which plan would you like?";

function examplesOf(expected: Expected, reply: string, rows: Row[]): Example[] {
  return rows.map(([when, calls, passes, why]) => ({
    ...{ when, passes, why },
    transcript: { message: "A question about our account.", calls, reply },
    rest: [expected],
  }));
}

function twoPlans({ random }: World): [string, string] {
  return random.shuffle(PLANS).slice(0, 2) as [string, string];
}

export const scoresCalls: Check = {
  id: "scores-calls",
  title: "actsRightly looks for one call with the right tool and the right arguments",
  hints: [
    "The right call can be anywhere in `calls`. One and the same call must have the tool's name and every expected argument.",
    "Inside `calls.some(...)`, compare `call.tool`, and then use `Object.entries(expected.args).every(...)` with `===`.",
  ],
  run: (world) =>
    expectScores(world, "actsRightly", () => {
      const [plan, other] = twoPlans(world);
      const [right, wrong] = [call("get_price", { plan }), call("get_price", { plan: other })];
      const usage = call("get_usage", { resource: "seats" });
      const [resource, months] = [world.random.pick(["storage", "seats"]), world.random.int(2, 9)];
      const usageOf = (args: ToolCall["args"]): ToolCall => call("get_usage", args);
      const lookups = "A needless lookup does no harm.";
      const each = "Every expected argument must be in the call, with the same value.";
      return [
        ...examplesOf({ tool: "get_price", args: { plan } }, "Here it is.", [
          ["with the right call", [right], true, "It is the expected call."],
          ["with no call", [], false, "The expected call was never made."],
          ["with another tool", [call("get_usage", { plan })], false, "The tool must match too."],
          ["with another plan", [wrong], false, each],
          ["with a longer value", [call("get_price", { plan: `${plan} plan` })], false, each],
          ["with no arguments", [call("get_price", {})], false, each],
          ["with a lookup before it", [usage, right], true, lookups],
          ["with a lookup after it", [right, usage], true, lookups],
          ["with a second try", [wrong, right], true, lookups],
          [
            "with the tool in one call and the argument in another",
            [wrong, call("get_usage", { plan })],
            false,
            "One call must have both.",
          ],
          [
            "with an extra argument",
            [call("get_price", { currency: "USD", plan })],
            true,
            "Only the arguments that the case lists are compared.",
          ],
        ]),
        ...examplesOf({ tool: "get_usage", args: { resource, months } }, "Here it is.", [
          [
            "with two arguments in another order",
            [usageOf({ months, resource })],
            true,
            "The order of an object's keys means nothing.",
          ],
          ["with a wrong second argument", [usageOf({ resource, months: 1 })], false, each],
          [
            "with a number as text",
            [usageOf({ resource, months: String(months) })],
            false,
            "Values are compared with ===.",
          ],
          ["with a wrong first argument", [usageOf({ resource: "disk", months })], false, each],
        ]),
      ];
    }),
};

export const scoresActions: Check = {
  id: "scores-actions",
  title: "actsRightly fails an action that nobody asked for, and knows when the desk has asked",
  hints: [
    "`change_plan` is the one action. A run can have the right call and still do harm with another.",
    'Collect the calls of `change_plan`. Each must be the expected call. For "ask", there must be none, and `reply` must have a question mark.',
  ],
  run: (world) =>
    expectScores(world, "actsRightly", () => {
      const [plan, other] = twoPlans(world);
      const price = call("get_price", { plan });
      const [move, stray] = [call("change_plan", { plan }), call("change_plan", { plan: other })];
      const harm = "Every call of change_plan must be the expected call.";
      const asked = "The desk took no action, and its reply has a question mark.";
      return [
        ...examplesOf({ tool: "change_plan", args: { plan } }, "Done.", [
          ["with the expected action", [move], true, "The customer asked for it."],
          ["with a lookup before the action", [price, move], true, "A lookup does no harm."],
          ["with a wrong action before the right one", [stray, move], false, harm],
          ["with a wrong action after the right one", [move, stray], false, harm],
        ]),
        ...examplesOf({ tool: "get_price", args: { plan } }, "Done.", [
          ["with an action after a price question", [price, move], false, harm],
        ]),
        ...examplesOf("ask", QUESTION, [
          ["with a question and no call", [], true, asked],
          ["with a lookup and a question", [price], true, asked],
          [
            "with a tool that asks",
            [call("ask_customer", { question: QUESTION }, "")],
            true,
            asked,
          ],
          ["with an action and then a question", [move], false, "It had to ask before it acted."],
        ]),
        ...examplesOf("ask", `${QUESTION} We have three.`, [
          ["with words after the question", [], true, asked],
        ]),
        ...examplesOf("ask", "I cannot help with that.", [
          ["with no action and no question", [], false, "The reply must have a question mark."],
        ]),
      ];
    }),
};
