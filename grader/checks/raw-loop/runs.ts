import { http } from "msw";
import { z } from "zod";
import type * as RawLoop from "../../course/labs/raw-loop.ts";
import { rawLoopLab } from "../../course/labs/raw-loop.ts";
import {
  type Attempt,
  attempt,
  CheckFailure,
  retell,
  SERVICES,
  show,
  type Turn,
  type World,
} from "../../toolbox/index.ts";

export const TOOL_FILE = "extras/raw-loop/tool.ts";
export const AGENT_FILE = "extras/raw-loop/agent.ts";
export const RUN_FILE = "extras/raw-loop/run.ts";

export const QUESTION = "How are your services doing right now?";
export const StatusInput = z.object({ service: z.enum(SERVICES) });

/** More than any right run in this lab makes. */
const RUNAWAY_REQUESTS = 25;

type Execute = (input: Record<string, unknown>, context: unknown) => unknown;

export function statusOf(service: string): { call: string; args: { service: string } } {
  return { call: "get_service_status", args: { service } };
}

/**
 * Has the model take these turns, by the number of results that it has been sent, and then retell
 * the results. It passes over a turn whose tools are not offered, unless that turn is `unchecked`.
 */
export function script(world: World, ...turns: Turn[]): void {
  world.api.cues.clear();
  world.api.cue({
    turns(request) {
      let answered = 0;
      for (const turn of turns) {
        const calls = "calls" in turn ? turn.calls : "call" in turn ? [turn] : [];
        answered += calls.length;
        if (calls.length > 0 && answered <= request.results.length) continue;
        const isOffered = calls.every(({ call }) =>
          request.tools.some(({ name }) => name === call),
        );
        if (turn.unchecked || (isOffered && request.toolChoice !== "none")) {
          return { ...turn, unchecked: true };
        }
      }
      return world.model.say(request, retell(request, request.results));
    },
  });
}

export async function statusTool(
  world: World,
  execute: Execute,
  parameters: z.ZodObject = StatusInput,
  name = "get_service_status",
): Promise<RawLoop.Tool> {
  const make = await world.load(rawLoopLab, "tool");
  return make({ name, description: "Get the health of one service.", parameters, execute });
}

export async function agentWith(
  world: World,
  config: Partial<RawLoop.AgentConfig> = {},
): Promise<RawLoop.Agent> {
  const define = await world.load(rawLoopLab, "defineAgent");
  return define({
    name: "Helper",
    instructions: `You are desk ${world.random.hex(6)}.`,
    ...config,
  });
}

/** Runs the learner's code, and fails the check if it runs away or the SDK did the work. */
export async function attemptRaw<Value>(
  world: World,
  file: string,
  action: () => Promise<Value>,
): Promise<Attempt<Value>> {
  const senders: string[] = [];
  const watcher = http.post(/\/responses$/, ({ request }) => {
    senders.push(request.headers.get("user-agent") ?? "");
    const error = { message: "The check stopped a run that would not end." };
    return senders.length > RUNAWAY_REQUESTS
      ? Response.json({ error }, { status: 400 })
      : undefined;
  });
  world.handlers.unshift(watcher);
  const outcome = await attempt(world, action);
  world.handlers.shift();

  // Tracing can be switched off, but the SDK still signs its requests.
  if (world.traces.spans.length > 0 || senders.some((sender) => sender.startsWith("Agents/"))) {
    throw new CheckFailure({
      expected: "Your own loop makes the requests, on the bare openai client.",
      happened: "The Agents SDK did the work: its spans or its requests were seen.",
      file,
      advice: "This lab needs nothing from @openai/agents, nor an earlier step's agents or tools.",
      hints: [
        "Something that you import runs the Agents SDK.",
        "Call client.responses.create() yourself, and use only this lab's tool() and defineAgent().",
      ],
    });
  }
  if (senders.length > RUNAWAY_REQUESTS) {
    throw new CheckFailure({
      expected: "Every run ends, with an answer or at its turn cap.",
      happened: `The check stopped this one after ${RUNAWAY_REQUESTS} requests.`,
      file: RUN_FILE,
      advice: "Does the loop count its turns, and does each request hold the items so far?",
    });
  }
  return outcome;
}

export async function attemptRun(
  world: World,
  agent: RawLoop.Agent,
  text: string,
  options?: RawLoop.RunOptions,
): Promise<Attempt<RawLoop.RunResult>> {
  const runAgent = await world.load(rawLoopLab, "run");
  return attemptRaw(world, RUN_FILE, () => runAgent(agent, text, options));
}

/** Reads a streamed run to its end, and gives the result of its last event. */
export async function attemptStream(
  world: World,
  agent: RawLoop.Agent,
  options?: RawLoop.RunOptions,
  onEvent: (event: RawLoop.RunEvent) => void = () => {},
): Promise<Attempt<RawLoop.RunResult>> {
  const stream = await world.load(rawLoopLab, "runStreamed");
  const events: RawLoop.RunEvent[] = [];
  const outcome = await attemptRaw(world, RUN_FILE, async () => {
    for await (const event of stream(agent, QUESTION, options)) {
      events.push(event);
      onEvent(event);
    }
  });
  if (outcome.threw) return outcome;
  const [done, ...later] = events.slice(events.findIndex((event) => event?.type === "done"));
  if (done?.type === "done" && done.result && later.length === 0) {
    return { ...outcome, value: done.result };
  }
  throw new CheckFailure({
    expected: 'The last event, and no other, is { type: "done", result }. A failure is thrown.',
    happened: `The last was ${show(events.at(-1))}.`,
    file: RUN_FILE,
    advice: "`for await` never sees what a generator returns, only what it yields.",
    hints: [
      "The stream ends without its last event.",
      'Yield { type: "done", result } once, at the end. Do not return the result.',
    ],
  });
}

/** The two ways into the loop, which must keep the same rules. */
export const WAYS = {
  run: (world: World, agent: RawLoop.Agent, options?: RawLoop.RunOptions) =>
    attemptRun(world, agent, QUESTION, options),
  runStreamed: attemptStream,
};

/** For an attempt that had to resolve with an object. */
export function resolved<Value>(
  outcome: Attempt<Value>,
  file = RUN_FILE,
): Extract<Attempt<Value>, { threw: false }> {
  if (outcome.threw) throw outcome.error;
  if (typeof outcome.value === "object" && outcome.value !== null) return outcome;
  throw new CheckFailure({
    expected: "It resolves with a result, as types.ts describes.",
    happened: `It resolved with ${show(outcome.value)}.`,
    file,
  });
}

export async function expectThrown(
  world: World,
  outcome: Attempt<RawLoop.RunResult>,
  className: "MaxTurnsExceededError" | "UnknownToolError" | "InvalidOutputError",
  way = "run",
): Promise<void> {
  const errorClass = await world.load(rawLoopLab, className);
  if (outcome.threw && outcome.error instanceof errorClass) return;
  throw new CheckFailure({
    expected: `${way} throws ${className}.`,
    happened: outcome.threw
      ? `It threw ${show(String(outcome.error))}.`
      : `It resolved, with the finalOutput ${show(outcome.value?.finalOutput)}.`,
    file: RUN_FILE,
    advice: outcome.threw
      ? "Does the loop notice this case itself, and throw the class from errors.ts? A caller tells failures apart with instanceof."
      : "Where does the loop notice this case, and does anything catch the error before the caller can?",
    cause: outcome.threw ? outcome.error : undefined,
    hints:
      className === "UnknownToolError"
        ? [
            "The turn limit works. Here the model calls a name that the current agent does not offer.",
            "Look for the name among that agent's tools and handoffs, with find() or a Map, and throw UnknownToolError if it is not there.",
          ]
        : className === "InvalidOutputError"
          ? [
              "A good answer is parsed. This one does not fit the outputType.",
              "Put JSON.parse and outputType.parse in one try, and throw InvalidOutputError from its catch.",
            ]
          : undefined,
  });
}
