import { Agent, tool } from "@openai/agents";
import { z } from "zod";
import type * as OtherProviders from "../../course/labs/other-providers.ts";
import { otherProvidersLab } from "../../course/labs/other-providers.ts";
import {
  answerOf,
  attempt,
  type Check,
  CheckFailure,
  expectFigures,
  type ModelCall,
  plural,
  readProductDocs,
  servedUsage,
  show,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";
import { expectNothingForOpenAI, expectSentTo, openGateway } from "./gateway.ts";
import { expectOtherRunsUntouched } from "./other-runs.ts";

const file = "extras/other-providers/arena.ts";

/** An endless run is given an answer here, should it have no turn cap at all. */
const RUNAWAY_TURNS = 30;

const SIDES = ["agent", "bare"] as const;
type Side = (typeof SIDES)[number];

/** A task, and how each side must fare. Left unsaid, a side passes if it got as far as an answer. */
type Trial = OtherProviders.ArenaTask & { passed?: Record<Side, boolean> };

function isBare({ prompt }: ModelCall): boolean {
  return !prompt.instructions && prompt.tools.length === 0 && prompt.items.length === 1;
}

/** A question that takes a tool call. Only an answer from the tool passes. */
function statusTask(world: World, name: string): OtherProviders.ArenaTask {
  const incident = `INC-${world.random.hex(6)}`;
  const status = tool({
    name: "get_service_status",
    description: "Get the health of one service.",
    parameters: z.object({ service: z.string() }),
    execute: () => `Degraded, under ${incident}.`,
  });
  return {
    name,
    agent: new Agent({ name: "Technical", instructions: "Use your tool.", tools: [status] }),
    prompt: `Is the API having an outage right now? My ticket is T${world.random.hex(8)}.`,
    passes: (output) => String(output).includes(incident),
  };
}

/** The same question for an agent that asks a nested one, and answers with an object. */
function nestedTask(world: World, name: string): OtherProviders.ArenaTask {
  const { agent, passes, prompt } = statusTask(world, name);
  const ask = agent.asTool({ toolName: "ask_technical", toolDescription: "Ask a colleague." });
  const outputType = z.object({ report: z.string() });
  return {
    name,
    prompt,
    agent: new Agent({
      name: "Reporter",
      instructions: "Ask, then report.",
      tools: [ask],
      outputType,
    }),
    passes: (output) => passes(outputType.safeParse(output).data?.report),
  };
}

async function play(
  world: World,
  tasks: OtherProviders.ArenaTask[],
  gateway = openGateway(world),
): Promise<OtherProviders.ArenaRow[]> {
  const arena = await world.load(otherProvidersLab, "runArena");
  const outcome = await attempt(world, () => arena(gateway, tasks));
  if (outcome.threw) {
    throw new CheckFailure({
      expected: "runArena gives its rows, even when a task's run or request throws.",
      happened: "runArena itself threw.",
      file,
      cause: outcome.error,
    });
  }
  expectSentTo(gateway, outcome.calls, file);
  expectNothingForOpenAI(world, file);
  const rows = outcome.value;
  const names = tasks.map(({ name }) => name).join(", ");
  const given = Array.isArray(rows) ? rows.map((row) => row?.task).join(", ") : rows;
  if (given === names) return rows;
  throw new CheckFailure({
    expected: `One row for each task, in order: ${names}.`,
    happened: `The rows were for ${show(given)}.`,
    file,
  });
}

function expectScores(
  world: World,
  trials: Trial[],
  rows: OtherProviders.ArenaRow[],
  advice: { passed: string; counts: string },
): void {
  for (const [index, { name, prompt, passed }] of trials.entries()) {
    const calls = world.api.calls.filter((call) => textSentIn(call).includes(prompt));
    const bare = calls.filter(isBare);
    const sent = { agent: calls.filter((call) => !isBare(call)), bare };
    if (bare.length === 0 || bare.filter(answerOf).length > 1 || sent.agent.length === 0) {
      throw new CheckFailure({
        expected: `"${name}" gets a run of its agent, and one request that holds only its prompt.`,
        happened: `It got ${plural(bare.length, "such request")}, and ${sent.agent.length} with instructions or tools.`,
        file,
      });
    }
    for (const side of SIDES) {
      const { requests, inputTokens } = servedUsage(sent[side]);
      const actual: OtherProviders.Score = {
        passed: passed?.[side] ?? answerOf(sent[side].at(-1)) !== undefined,
        modelCalls: requests,
        promptTokens: inputTokens,
      };
      const subject = `The ${side} score of "${name}"`;
      const score = rows[index]?.[side];
      const fault = score?.passed === actual.passed ? "counts" : "passed";
      expectFigures(score, actual, { subject, file, advice: advice[fault] });
    }
  }
}

function noteTable(world: World, rows: OtherProviders.ArenaRow[]): void {
  const cell = ({ passed, modelCalls, promptTokens }: OtherProviders.Score): string =>
    `${passed ? "pass" : "fail"}${String(modelCalls).padStart(8)}${String(promptTokens).padStart(8)}`;
  world.note(`${"task".padEnd(20)}agent  calls  tokens    bare   calls  tokens`);
  for (const { task, agent, bare } of rows) {
    world.note(`${task.padEnd(20)}${cell(agent)}    ${cell(bare)}`);
  }
}

const arenaCounts: Check = {
  id: "arena-counts",
  title: "the arena's counts equal the gateway's",
  hints: [
    "A run's usage has requests and inputTokens. A chat completion's has prompt_tokens.",
    "For each task, run its agent on your Runner, then call client.chat.completions.create with only the prompt. Ask task.passes about each.",
  ],
  async run(world) {
    const trials: Trial[] = [
      // The longest comes first, so that rows kept in the order of their ending show.
      { ...nestedTask(world, "takes a nested agent"), passed: { agent: true, bare: false } },
      { ...statusTask(world, "needs its tool"), passed: { agent: true, bare: false } },
      {
        ...statusTask(world, "needs no tool"),
        passes: (output) => typeof output === "string" && !output.includes("INC-"),
        passed: { agent: false, bare: true },
      },
    ];
    const advice = {
      passed: "Give passes the agent's final output as it is, or the bare reply's text.",
      counts: "Count each task and each side apart, from the usage that the API reported.",
    };
    expectScores(world, trials, await play(world, trials), advice);

    const tasksOf = await world.load(otherProvidersLab, "arenaTasks");
    noteTable(world, await play(world, tasksOf(readProductDocs())));
  },
};

const arenaFaults: Check = {
  id: "arena-faults",
  title: "a task that throws fails, keeps its counts, and stops no other",
  hints: [
    "A run that throws gives no result, and yet its earlier requests were billed.",
    "Make a new RunContext for each run, pass it as `context`, and read its usage after the try. Catch the bare request's error too.",
  ],
  async run(world) {
    // A judge that takes anything shows whether it was asked about a run that threw.
    const task = (name: string): Trial => ({
      ...statusTask(world, name),
      passes: () => true,
    });
    const cutOff = task("the gateway fails after one turn");
    const noBare = task("only the bare request fails");
    const endless = task("the model never stops");
    const retried = task("each request needs a second try");
    const trials = [cutOff, noBare, endless, retried];
    const gateway = openGateway(world);
    world.api.cue({
      turns({ call, results, message, attempt }) {
        if (message === retried.prompt) return attempt === 0 ? { error: 429 } : undefined;
        if (isBare(call)) return message === noBare.prompt ? { error: 400 } : undefined;
        if (message === cutOff.prompt && results.length > 0) return { error: 503 };
        const isEndless = message === endless.prompt && results.length < RUNAWAY_TURNS;
        return isEndless ? { call: "get_service_status", args: { service: "api" } } : undefined;
      },
    });
    const advice = {
      passed:
        "A side that threw has failed, and passes is not asked about it. The other side is judged as usual.",
      counts:
        "Only an answered request counts. Where is a run's usage when it throws? The API's errors have no `state`.",
    };
    expectScores(world, trials, await play(world, trials, gateway), advice);

    const arena = await world.load(otherProvidersLab, "runArena");
    await expectOtherRunsUntouched(world, file, () =>
      arena(gateway, [statusTask(world, "one more")]),
    );
  },
};

export const arenaChecks = [arenaCounts, arenaFaults];
