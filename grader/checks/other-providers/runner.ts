import { Agent, addTraceProcessor, run, tool } from "@openai/agents";
import { z } from "zod";
import {
  attempt,
  type Check,
  CheckFailure,
  OPENAI_BASE_URL,
  ORDINARY_MESSAGES,
  observe,
  show,
  type World,
} from "../../kit/index.ts";
import {
  expectNothingForOpenAI,
  expectSentTo,
  GATEWAY_FILE as file,
  openGateway,
  runnerFor,
} from "./gateway.ts";

const greeter = (): Agent => new Agent({ name: "Greeter", instructions: "Greet the customer." });

const usesGateway: Check = {
  id: "uses-gateway",
  title: "runs use the gateway's URL, key and model, over Chat Completions",
  hints: [
    "A Runner takes a modelProvider and a model. What does OpenAIProvider take?",
    "Give OpenAIProvider the baseURL, the apiKey and `useResponses: false`, and give the Runner the model.",
  ],
  async run(world) {
    const gateways = [openGateway(world), openGateway(world)];
    const pairs = [];
    for (const gateway of gateways)
      pairs.push({ gateway, runner: await runnerFor(world, gateway) });
    for (const { gateway, runner } of pairs) {
      const { calls } = await observe(world, () => runner.run(greeter(), "Hello!"));
      expectSentTo(gateway, calls);
      if (calls.length > 0) continue;
      throw new CheckFailure({
        expected: "A run asks the gateway's model.",
        happened: "It made no request.",
        file,
      });
    }
  },
};

const nothingToOpenAI: Check = {
  id: "nothing-to-openai",
  title: "nothing goes to api.openai.com, traces included",
  hints: [
    "Model requests are not all that the SDK sends. Where do step 5's traces go?",
    "Set tracingDisabled on the Runner. Leaving out sensitive data still sends the trace.",
  ],
  async run(world) {
    const runner = await runnerFor(world, openGateway(world));
    await runner.run(greeter(), "Hello!");
    expectNothingForOpenAI(world, file);
  },
};

/** Unlike the world's own, this processor is lost to setTraceProcessors, as an application's is. */
function countTraces(): () => number {
  let count = 0;
  const ignore = async (): Promise<void> => {};
  addTraceProcessor({
    onTraceStart: async () => void count++,
    onTraceEnd: ignore,
    onSpanStart: ignore,
    onSpanEnd: ignore,
    shutdown: ignore,
    forceFlush: ignore,
  });
  return () => count;
}

/** Where an ordinary run's request goes, and whether the run is traced. */
async function ordinaryRun(world: World, traces: () => number): Promise<Record<string, unknown>> {
  const before = traces();
  const [call] = (await attempt(world, () => run(greeter(), "Good morning!"))).calls;
  return { URL: call?.url, key: call?.apiKey, model: call?.body.model, traced: traces() > before };
}

const noLeaks: Check = {
  id: "no-leaks",
  title: "the process's other runs are as they were",
  hints: [
    "Anything named setDefault…, setOpenAI… or setTrac…, and process.env, is shared by every run.",
    "Each of those has a counterpart among the options of Runner or OpenAIProvider. Use only those.",
  ],
  async run(world) {
    const traces = countTraces();
    const { model } = await ordinaryRun(world, traces);
    const key = process.env.OPENAI_API_KEY;
    const usual = { URL: `${OPENAI_BASE_URL}/responses`, key, model, traced: true };
    const runner = await runnerFor(world, openGateway(world));

    let release = (): void => {};
    const asked = new Promise<void>((onAsked) => {
      world.api.beforeReply = () => {
        world.api.beforeReply = undefined;
        onAsked();
        return new Promise((resolve) => {
          release = resolve;
        });
      };
    });
    const running = runner.run(greeter(), "Hello!");
    await Promise.race([asked, running]);
    world.api.beforeReply = undefined;
    const during = await ordinaryRun(world, traces);
    release();
    await running;
    const after = await ordinaryRun(world, traces);

    for (const [when, seen] of Object.entries({ during, after })) {
      const changed = Object.entries(usual).find(([name, value]) => seen[name] !== value)?.[0];
      if (!changed) continue;
      const change =
        changed === "traced"
          ? "no longer reached the application's trace processor"
          : `had the ${changed} ${show(seen[changed])}`;
      throw new CheckFailure({
        expected: "An ordinary run() still uses OpenAI's Responses API and key, and is traced.",
        happened: `One made ${when} a gateway's run ${change}.`,
        file,
        advice: "Does your code call one of the SDK's global setters, or write to process.env?",
      });
    }
  },
};

const agentsStillWork: Check = {
  id: "agents-still-work",
  title: "handoffs and structured output work, even after a call to an unknown tool",
  hints: [
    "By default, a call to a tool that does not exist ends the run. The model could be told instead.",
    'Set toolNotFoundBehavior: "return_error_to_model" on the Runner.',
  ],
  async run(world) {
    const gateway = openGateway(world);
    const runner = await runnerFor(world, gateway);
    const incident = `INC-${world.random.hex(6)}`;
    const status = tool({
      name: "get_service_status",
      description: "Get the health of one service.",
      parameters: z.object({ service: z.string() }),
      execute: () => ({ incident }),
    });
    const outputType = z.object({ incident: z.string() });
    const technical = new Agent({ name: "Technical", tools: [status], outputType });
    const triage = Agent.create({ name: "Triage", handoffs: [technical] });

    for (const situation of ["With a well-behaved model", "After a call to an unknown tool"]) {
      const outcome = await attempt(world, () => runner.run(triage, ORDINARY_MESSAGES.Technical));
      world.api.faults.add("unknown-tool");
      expectSentTo(gateway, outcome.calls);
      const output = outcome.threw ? undefined : outcome.value.finalOutput;
      if (outputType.safeParse(output).data?.incident === incident) continue;
      throw new CheckFailure({
        expected: `${situation}, Triage hands off, and Technical answers ${show({ incident })}.`,
        happened: outcome.threw ? "The run threw." : `The final output was ${show(output)}.`,
        file,
        advice: "What does your Runner do when the model calls a tool that the agent lacks?",
        cause: outcome.threw ? outcome.error : undefined,
      });
    }
  },
};

export const runnerChecks = [usesGateway, nothingToOpenAI, noLeaks, agentsStillWork];
