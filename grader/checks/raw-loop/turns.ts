import {
  answerOf,
  type Check,
  CheckFailure,
  expectServedUsage,
  type ModelCall,
  plural,
  type RawLoop,
  show,
} from "../../kit/index.ts";
import {
  agentWith,
  attemptRun,
  expectThrown,
  RUN_FILE as file,
  kindsOf,
  ONE_SERVICE,
  resolved,
  statusTool,
  TWO_SERVICES,
} from "./kit.ts";

const DEFAULT_MAX_TURNS = 10;

export const TWO_CALLS_AND_AN_ANSWER =
  "function_call, function_call, function_call_output, function_call_output, message";

/** Sees that a result tells the truth about the requests that it came from. */
export function expectResult(result: RawLoop.RunResult, calls: ModelCall[], kinds: string): void {
  const answer = answerOf(calls.at(-1));
  if (answer === undefined || result.finalOutput !== answer) {
    throw new CheckFailure({
      expected: "The run goes on until the model answers in text, and that is its finalOutput.",
      happened: `After ${plural(calls.length, "request")}, finalOutput was ${show(result.finalOutput)}.`,
      file,
      advice: "The text is in the `content` of the last reply's message item.",
    });
  }
  if (kindsOf(result.newItems) !== kinds) {
    throw new CheckFailure({
      expected: `newItems holds, in order: ${kinds}.`,
      happened: `It held: ${kindsOf(result.newItems)}.`,
      file,
      advice:
        "It is each reply's items, then your answers to its calls, without the user's message.",
    });
  }
  const advice = "Each reply reports its own usage only. Add them up, from zero for each run.";
  expectServedUsage(result.usage, calls, { subject: "The run's usage", file, advice });
}

const oneTurn: Check = {
  id: "one-turn",
  title: "with no tool, a run takes one turn",
  hints: [
    "Start with one client.responses.create(). What in its reply says that the run is over?",
    "Send the agent's instructions and the user's message. A reply with no function_call is the final answer.",
  ],
  async run(world) {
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
          advice: "Does each run start from an empty list of items?",
        });
      }
      expectResult(value, calls, "message");
    }
  },
};

const toolResults: Check = {
  id: "tool-results",
  title: "every call is answered under its own id, with the run's context",
  hints: [
    "One reply can hold several function_call items. The next request needs them all, and an answer to each.",
    "Append the reply's whole output, then one function_call_output for each call, with that call's call_id.",
  ],
  async run(world) {
    const context = { password: `pw_${world.random.hex(12)}` };
    const mark = world.random.hex(6);
    const contexts: unknown[] = [];
    const tool = await statusTool(world, async ({ service }, given) => {
      contexts.push(given);
      return `${service} is at level ${mark}`;
    });
    const agent = await agentWith(world, { tools: [tool] });
    const { value, calls } = resolved(await attemptRun(world, agent, TWO_SERVICES, { context }));
    expectResult(value, calls, TWO_CALLS_AND_AN_ANSWER);

    const items = calls.at(-1)?.prompt.items ?? [];
    for (const call of items.filter((item) => item.type === "call")) {
      const wanted = `${JSON.parse(call.arguments).service} is at level ${mark}`;
      const result = items.filter((i) => i.type === "result").find((i) => i.callId === call.callId);
      if (result?.output === wanted) continue;
      throw new CheckFailure({
        expected: `The call with ${call.arguments} is answered with its tool's string, unchanged: ${wanted}`,
        happened: `Its answer was: ${result?.output}`,
        file,
        advice: "Is execute awaited, and is each result paired with its own call's call_id?",
      });
    }
    if (contexts.length !== 2 || contexts.some((given) => given !== context)) {
      throw new CheckFailure({
        expected: "execute runs once for each call, and gets the very object in options.context.",
        happened: `For two calls, the contexts that it got were ${show(contexts)}.`,
        file,
      });
    }
    const leak = calls.find(({ body }) => JSON.stringify(body).includes(context.password));
    if (!leak) return;
    throw new CheckFailure({
      expected: "The context is for tools. The model never sees it.",
      happened: "A password in the context was sent in a request.",
      file,
      mark: { call: leak, note: "holds the context" },
    });
  },
};

const loopErrors: Check = {
  id: "loop-errors",
  title: "the turn cap and an unknown tool throw errors of their own",
  hints: [
    "A model may never stop calling tools, and may call one that you never offered.",
    "Loop while the requests made are fewer than maxTurns, and throw after the loop. Throw too when no tool has a call's name.",
  ],
  async run(world) {
    const agent = await agentWith(world, { tools: [await statusTool(world, () => "fine")] });
    world.api.faults.add("endless-tools");
    for (const options of [{ maxTurns: world.random.int(2, 4) }, undefined]) {
      const outcome = await attemptRun(world, agent, ONE_SERVICE, options);
      await expectThrown(world, outcome, "MaxTurnsExceededError", "the model never stops");
      const cap = options?.maxTurns ?? DEFAULT_MAX_TURNS;
      if (outcome.calls.length === cap) continue;
      throw new CheckFailure({
        expected: `With ${options ? `maxTurns: ${cap}` : "no maxTurns"}, an endless run makes ${cap} requests.`,
        happened: `It made ${outcome.calls.length}.`,
        file,
        advice: "A turn is one request. Where does your count start, and when is it compared?",
      });
    }
    world.api.faults.clear();
    world.api.faults.add("unknown-tool");
    const outcome = await attemptRun(world, agent, ONE_SERVICE);
    await expectThrown(
      world,
      outcome,
      "UnknownToolError",
      "the model calls a tool that is not there",
    );
  },
};

export const turnChecks = [oneTurn, toolResults, loopErrors];
