// What the checks of this lab share: requests, and ways to catch a run in the middle.
import { type AgentInputItem, MemorySession } from "@openai/agents";
import type * as RunControl from "../../course/labs/run-control.ts";
import { runControlLab } from "../../course/labs/run-control.ts";
import {
  CheckFailure,
  callerOf,
  expectServedUsage,
  type Finding,
  inCase,
  type ModelCall,
  ORDINARY_MESSAGES,
  observe,
  servedUsage,
  show,
  type World,
  within,
} from "../../toolbox/index.ts";

export const DESK_FILE = "extras/run-control/desk.ts";
export const LIMITS_FILE = "extras/run-control/limits.ts";
export const LIVE_FILE = "extras/run-control/live-run.ts";
export const SETTLE_FILE = "extras/run-control/settle.ts";

/** Only wrong code ever waits this long. */
const PATIENCE_MS = 4_000;
/** Enough to pass the cache's minimum of 1,024 tokens. */
const HANDBOOK_RULES = 80;

export type RunEvent = RunControl.RunEvent;
export type RunRequest = RunControl.RunRequest;

export interface Run {
  value: RunControl.RunOutcome | undefined;
  calls: ModelCall[];
}

/** A request for the invoices, in a new conversation. */
export function requestFor(world: World, overrides: Partial<RunRequest> = {}): RunRequest {
  const { customerId, plan, conversationId, db } = world.context();
  const handbook = Array.from(
    { length: HANDBOOK_RULES },
    (_, rule) => `Rule ${rule + 1}: be brief and polite, and promise nothing that Acme cannot do.`,
  ).join("\n");
  const runId = `run_${world.random.hex(8)}`;
  const message = { customerId, plan, conversationId, text: ORDINARY_MESSAGES.Billing };
  return { ...message, runId, db, session: new MemorySession(), handbook, ...overrides };
}

export async function runLive(world: World, request: RunRequest): Promise<Run> {
  const run = await world.load(runControlLab, "runLive");
  return observe(world, () => run(request));
}

export function loadStop(world: World): Promise<(conversationId: string) => boolean> {
  return world.load(runControlLab, "stop");
}

export function tokensOf(calls: ModelCall[]): number {
  const { inputTokens, outputTokens } = servedUsage(calls);
  return inputTokens + outputTokens;
}

export function isDeskCall(call: ModelCall): boolean {
  return !call.isClassifier && callerOf(call) !== "researcher";
}

/** The run has this status, and the usage that the API served. */
export function expectEnding({ value, calls }: Run, status: string, advice: string): void {
  const isAnswered = calls.some((call) => isDeskCall(call) && call.outcome !== "pending");
  if (value?.status === "done" && !isAnswered) {
    throw new CheckFailure({
      expected: "runLive resolves once the run has ended.",
      happened: `It gave ${show(value?.status)} while the run was still going on.`,
      file: LIVE_FILE,
      advice:
        "With stream: true, run() resolves at the start. Read the stream to its end, and await its `completed`.",
      hints: [
        "With stream: true, run() resolves before the model has answered.",
        "Read the stream to its end, and await its `completed`, before you return.",
      ],
    });
  }
  if (value?.status !== status) {
    throw new CheckFailure({
      expected: `The status is "${status}".`,
      happened: `It was ${show(value?.status)}.`,
      file: LIVE_FILE,
      advice,
      hints:
        status === "done"
          ? [
              'An ordinary run did not end as "done", so this check did not get to what it is about.',
              'Log the error in your catch block with console.error, and read it under "Your code printed".',
            ]
          : undefined,
    });
  }
  expectServedUsage(value.usage, calls, {
    subject: "The usage",
    file: DESK_FILE,
    advice: "Do all three runs count into one RunContext, which you can read however they end?",
  });
}

/** Runs a request that nothing should hinder. */
export async function runToEnd(world: World, request: RunRequest): Promise<Run> {
  const run = await runLive(world, request);
  const advice = "If a catch block chose this status, print the error that it caught.";
  await inCase(`for ${show(request.text)}`, () => expectEnding(run, "done", advice));
  if (run.calls.some(({ isClassifier }) => isClassifier) && run.calls.some(isDeskCall)) return run;
  throw new CheckFailure({
    expected: "The classifier screens the message, and the desk answers it.",
    happened: "One of them was never asked.",
    file: LIVE_FILE,
    advice: "Run the agent that desk.ts exports, with its guardrail.",
    hints: [
      "An ordinary message skipped the classifier or the desk, so this check did not get to what it is about.",
      "Run the agent that desk.ts exports, with its guardrail.",
    ],
  });
}

export async function expectRefusal(
  world: World,
  start: () => Promise<unknown>,
  { what, reason, ...where }: { what: string; reason: string } & Pick<Finding, "file" | "advice">,
): Promise<void> {
  const before = world.api.calls.length;
  const [ending] = await Promise.allSettled([start()]);
  const cause = ending.status === "rejected" ? ending.reason : undefined;
  const call = world.api.calls[before];
  if (Object(cause).reason === reason && !call) return;
  const ended = cause ? `It threw ${cause}` : "It was not refused.";
  throw new CheckFailure({
    expected: `${what} is refused before any request, by a RunRefused with the reason "${reason}".`,
    happened: call ? "It was not refused before the model was called." : ended,
    cause,
    ...where,
  });
}

/** Waits for something that right code does at once. */
export async function promptly<Value>(work: Promise<Value>, finding: Finding): Promise<Value> {
  const finished = await within(
    PATIENCE_MS,
    work.then((value) => ({ value })),
  );
  if (finished) return finished.value;
  throw new CheckFailure(finding);
}

export interface HeldRun<Result> {
  call: ModelCall;
  running: Promise<Result>;
  release(): void;
}

/** Starts a run, and gives it back while the reply to its `position`th model call is held. */
export async function holdAt<Result>(
  world: World,
  position: number,
  start: () => Promise<Result>,
): Promise<HeldRun<Result>> {
  let seen = 0;
  const held = new Promise<Omit<HeldRun<Result>, "running">>((resolve) => {
    world.api.beforeReply = async (call) => {
      if (++seen === position) await new Promise<void>((release) => resolve({ call, release }));
    };
  });
  const running = start();
  const hold = await Promise.race([held, running.then(() => undefined)]);
  if (hold) return { ...hold, running };
  throw new CheckFailure({
    expected: `An ordinary run gets as far as model call ${position}.`,
    happened: `It ended after ${seen}.`,
    file: LIVE_FILE,
    advice: "If a catch block ended it, print the error that it caught.",
    hints: [
      "An ordinary run ended early, so this check did not get to what it is about.",
      'Log the error in your catch block with console.error, and read it under "Your code printed".',
    ],
  });
}

/** A session that awaits `onAnswer` before it stores the model's answer: the last thing that a run does. */
export class FinishingSession extends MemorySession {
  constructor(private readonly onAnswer: () => unknown) {
    super();
  }

  override async addItems(items: AgentInputItem[]): Promise<void> {
    if (items.some((item) => "role" in item && item.role === "assistant")) await this.onAnswer();
    await super.addItems(items);
  }
}
