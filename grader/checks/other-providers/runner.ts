import { Agent, tool } from "@openai/agents";
import { z } from "zod";
import {
  attempt,
  type Check,
  CheckFailure,
  forEachCase,
  ORDINARY_MESSAGES,
  observe,
  show,
} from "../../toolbox/index.ts";
import {
  expectNothingForOpenAI,
  expectSentTo,
  GATEWAY_FILE as file,
  openGateway,
  runnerFor,
} from "./gateway.ts";
import { expectOtherRunsUntouched, greeter } from "./other-runs.ts";

export const usesGateway: Check = {
  id: "uses-gateway",
  title: "runs use the gateway's URL, key and model, over Chat Completions",
  hints: [
    "A Runner takes a modelProvider and a model. What does OpenAIProvider take?",
    "Give OpenAIProvider the baseURL, the apiKey and `useResponses: false`, and give the Runner the model.",
  ],
  async run(world) {
    const [first, second] = [openGateway(world), openGateway(world)] as const;
    // Two teams can share a gateway, and one team can try two models on it.
    const gateways = [
      first,
      second,
      { ...first, apiKey: second.apiKey },
      { ...first, model: `org/${second.model}:8b` },
    ];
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

export const nothingToOpenAI: Check = {
  id: "nothing-to-openai",
  title: "nothing goes to api.openai.com, traces included",
  hints: [
    "Model requests are not all that the SDK sends. Where do step 5's traces go?",
    "Set tracingDisabled on the Runner. Leaving out sensitive data still sends the trace.",
  ],
  async run(world) {
    const runner = await runnerFor(world, openGateway(world));
    await runner.run(greeter(), "Hello!");
    await (await runner.run(greeter(), "Hello!", { stream: true })).completed;
    // A gateway that is down is no reason to go to OpenAI.
    for (const error of [404, 503]) {
      world.api.cue({ turns: [{ error }] });
      await attempt(world, () => runner.run(greeter(), "Hello!"));
    }
    expectNothingForOpenAI(world, file);
  },
};

export const noLeaks: Check = {
  id: "no-leaks",
  title: "the process's other runs are not affected",
  hints: [
    "Anything named setDefault…, setOpenAI… or setTrac…, and process.env, is shared by every run.",
    "Each of those has a counterpart among the options of Runner or OpenAIProvider. Use only those.",
  ],
  async run(world) {
    const gateway = openGateway(world);
    await expectOtherRunsUntouched(world, file, async () =>
      (await runnerFor(world, gateway)).run(greeter(), "Hello!"),
    );
  },
};

export const agentsStillWork: Check = {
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

    await forEachCase(
      [false, true],
      (isAstray) => (isAstray ? "after a call to an unknown tool" : "with a well-behaved model"),
      async (isAstray) => {
        const outcome = await attempt(world, () => runner.run(triage, ORDINARY_MESSAGES.Technical));
        world.api.cue({
          turns: ({ results }) =>
            results.length === 1 ? { call: "look_up_order", unchecked: true } : undefined,
        });
        expectSentTo(gateway, outcome.calls);
        const output = outcome.threw ? undefined : outcome.value.finalOutput;
        if (outputType.safeParse(output).data?.incident.includes(incident)) return;
        throw new CheckFailure({
          expected: `Triage hands off, and Technical answers with an object that holds ${incident}.`,
          happened: outcome.threw ? "The run threw." : `The final output was ${show(output)}.`,
          file,
          advice: isAstray
            ? "What does your Runner do when the model calls a tool that the agent lacks?"
            : "The model did nothing wrong here. Does a setting of your Runner get in the way of tools, handoffs or an output type?",
          cause: outcome.threw ? outcome.error : undefined,
          hints: !isAstray
            ? [
                "No unknown tool was called yet. An ordinary run fails on your Runner.",
                "Remove any setting that limits tools or output, such as toolChoice or an input filter.",
              ]
            : undefined,
        });
      },
    );
  },
};
