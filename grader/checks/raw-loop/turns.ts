// The loop's turns: what each request holds, and what answers each call.
import { setImmediate as nextTurn } from "node:timers/promises";
import type * as RawLoop from "../../course/labs/raw-loop.ts";
import { rawLoopLab } from "../../course/labs/raw-loop.ts";
import {
  type Check,
  CheckFailure,
  type ModelCall,
  plural,
  show,
  toolCallsOf,
  type World,
} from "../../toolbox/index.ts";
import { expectResult } from "./results.ts";
import {
  agentWith,
  attemptRun,
  RUN_FILE as file,
  QUESTION,
  resolved,
  script,
  statusOf,
  statusTool,
} from "./runs.ts";

/** Turns of the event loop for which one tool is slower than the others. */
const SLOW_TURNS = 5;

export const oneTurn: Check = {
  id: "one-turn",
  title: "with no tool, a run takes one turn",
  hints: [
    "Start with one client.responses.create(). What in its reply says that the run is over?",
    "Send the agent's instructions and the user's message. A reply with no function_call is the final answer.",
  ],
  async run(world) {
    script(world);
    const agent = await agentWith(world);
    for (const text of ["Hello!", `What is plan ${world.random.hex(4)}?`]) {
      const { value, calls } = resolved(await attemptRun(world, agent, text, { maxTurns: 1 }));
      const { instructions, items = [] } = calls[0]?.prompt ?? {};
      const sent = items.map((item) => (item.type === "message" ? item.text : item.type)).join();
      if (calls.length !== 1 || instructions !== agent.instructions || sent !== text) {
        throw new CheckFailure({
          expected: `One request, with the agent's instructions and only the message ${show(text)}.`,
          happened: `It made ${plural(calls.length, "request")}, with the instructions ${show(instructions)} and the input ${show(sent)}.`,
          file,
          advice:
            calls.length !== 1
              ? "Does the loop make its first request, and end at a reply with no function_call?"
              : instructions !== agent.instructions
                ? "Are the agent's instructions sent as they are?"
                : "Does each run start from a new list of items, with the user's message alone in it?",
        });
      }
      expectResult(value, calls);
    }
  },
};

function isReasoning(item: unknown): boolean {
  return Object(item).type === "reasoning";
}

/** Looked at before the run's own ending, because the API may have refused such a request. */
function expectReasoningKept([first, second]: ModelCall[]): void {
  const { input, previous_response_id, conversation } = second?.body ?? {};
  if (!first?.decision?.reasoning || !Array.isArray(input)) return;
  if (previous_response_id || conversation || input.some(isReasoning)) return;
  throw new CheckFailure({
    expected: "The next request holds all of the reply's items, its reasoning item too.",
    happened: "The reasoning item was dropped.",
    file,
    advice:
      "A model that reasons continues from that item, and the API may refuse a call without it. Append the reply's whole `output`, whatever the types.",
    mark: second && { call: second, note: "lacks the reasoning item" },
  });
}

function expectAnswers(calls: ModelCall[], answerFor: (service: string) => string): void {
  const last = calls.at(-1);
  const items = last?.prompt.items ?? [];
  const made = calls.flatMap(toolCallsOf).length;
  const sent = items.filter((item) => item.type === "call");
  if (last && (sent.length !== made || last.prompt.items[0]?.type !== "message")) {
    throw new CheckFailure({
      expected: `The last request holds the message, and all ${made} calls that the model has made.`,
      happened: `It held ${plural(sent.length, "call")}.`,
      file,
      advice: "The API remembers nothing. Each input is the last one's, and the new items.",
      mark: { call: last, note: "lacks items" },
    });
  }
  for (const call of sent) {
    const wanted = answerFor(JSON.parse(call.arguments).service);
    const result = items.filter((i) => i.type === "result").find((i) => i.callId === call.callId);
    if (result?.output === wanted) continue;
    throw new CheckFailure({
      expected: `The call with ${call.arguments} is answered with its tool's string, unchanged: ${wanted}`,
      happened: `Its answer was: ${result?.output}`,
      file,
      advice: "Is execute awaited, and is each result paired with its own call's call_id?",
    });
  }
}

/** Broken arguments and a throw are results like any other. */
async function expectRunGoesOn(world: World): Promise<void> {
  const tool = await statusTool(world, () => Promise.reject(new Error("No route to the host.")));
  const broken = { ...statusOf("api"), args: '{"service":' };
  script(world, { calls: [broken, statusOf("toaster"), statusOf("api")] });
  const outcome = await attemptRun(world, await agentWith(world, { tools: [tool] }), QUESTION);
  if (!outcome.threw) return expectResult(resolved(outcome).value, outcome.calls);
  throw new CheckFailure({
    expected:
      "The run goes on after arguments that are not JSON or do not fit, and a tool that throws.",
    happened: "It threw.",
    cause: outcome.error,
    file,
    advice:
      "Give invoke the arguments as the model wrote them, and send whatever it resolves with.",
    hints: [
      "Good calls work. Here the arguments are broken, or the tool throws.",
      "Do not parse the arguments in the loop. Pass their text to invoke, which turns each failure into a result.",
    ],
  });
}

async function expectRunsApart(
  world: World,
  agent: RawLoop.Agent,
  contexts: unknown[],
): Promise<void> {
  script(world, statusOf("api"));
  contexts.length = 0;
  const given = [{ run: 1 }, { run: 2 }];
  const run = await world.load(rawLoopLab, "run");
  const results = await Promise.all(given.map((context) => run(agent, QUESTION, { context })));
  const counts = results.map((result) => result?.usage?.requests);
  if (given.every((each) => contexts.includes(each)) && counts.join() === "2,2") return;
  throw new CheckFailure({
    expected: "Two runs at once each have their own context, and count their own 2 requests.",
    happened: `The tool got the contexts ${show(contexts)}, and the counts were ${show(counts)}.`,
    file,
    advice: "Does the module, or the agent, hold something that belongs to one run?",
    hints: [
      "One run at a time works. Here two overlap.",
      "Declare the items, the usage and the context inside run.",
    ],
  });
}

export const toolResults: Check = {
  id: "tool-results",
  title: "every call is answered under its own id, with the run's context",
  hints: [
    "One reply can hold several function_call items. The next request needs them all, and an answer to each.",
    "Append the reply's whole output, then one function_call_output for each call, with that call's call_id.",
  ],
  async run(world) {
    const context = { password: `pw_${world.random.hex(12)}` };
    const mark = world.random.hex(6);
    const answerFor = (service: unknown): string => `${service} is at "level" ${mark}`;
    const contexts: unknown[] = [];
    const tool = await statusTool(world, async ({ service }, given) => {
      contexts.push(given);
      for (let turn = 0; service === "api" && turn < SLOW_TURNS; turn++) await nextTurn();
      return answerFor(service);
    });
    const agent = await agentWith(world, { tools: [tool] });
    script(
      world,
      { calls: ["api", "dashboard", "webhooks", "dashboard"].map(statusOf), reasoning: "Ask all." },
      { ...statusOf("api"), say: "Let me look at the API once more." },
    );
    const outcome = await attemptRun(world, agent, QUESTION, { context });
    expectReasoningKept(outcome.calls);
    const { value, calls } = resolved(outcome);
    expectResult(value, calls);
    expectAnswers(calls, answerFor);
    if (!value.newItems.some(isReasoning)) {
      throw new CheckFailure({
        expected: "newItems holds all that the run added, a reply's reasoning item too.",
        happened: "The reasoning item was dropped from it.",
        file,
        advice: "A caller who continues from newItems has to send that item back.",
        hints: [
          "The requests are right. Only `newItems` lacks an item.",
          "Add each reply's whole `output` to it, whatever the items' types.",
        ],
      });
    }

    if (contexts.length !== 5 || contexts.some((given) => given !== context)) {
      throw new CheckFailure({
        expected: "execute runs once for each call, and gets the very object in options.context.",
        happened: `For five calls, the contexts that it got were ${show(contexts)}.`,
        file,
        hints: [
          "The requests are right. Look at how the tools are called.",
          "Call invoke once for each call, and pass it options.context itself, not a copy.",
        ],
      });
    }
    const leak = calls.find(({ body }) => JSON.stringify(body).includes(context.password));
    if (leak) {
      throw new CheckFailure({
        expected: "The context is for tools. The model never sees it.",
        happened: "A password in the context was sent in a request.",
        file,
        mark: { call: leak, note: "holds the context" },
        hints: [
          "The tools get the context, and so does the model.",
          "Pass the context only to invoke. Keep it out of the instructions, the input and the metadata.",
        ],
      });
    }
    await expectRunGoesOn(world);
    await expectRunsApart(world, agent, contexts);
  },
};
