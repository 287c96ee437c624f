// The playground's jobs: one message to whatever a step has to talk to.
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, type AgentInputItem, MemorySession, run, type Session } from "@openai/agents";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import { stepById } from "../../course/course.ts";
import { isDeskStep, type SupportAgent } from "../../course/desk.ts";
import {
  contextStep,
  guardrailStep,
  oneAgentStep,
  sessionsStep,
  triageStep,
} from "../../course/steps/index.ts";
import type {
  DeskPart,
  DeskReply,
  DeskWire,
  JobHost,
  PlayedMessage,
  PlayOutcome,
  StageSetup,
} from "../../protocol/jobs.ts";
import { Desk } from "../../toolbox/desk/desk.ts";
import { recordingOf } from "../world/recording.ts";
import type { ChildWorld } from "../world/world.ts";
import { playedModel } from "./played-model.ts";

/** The fake answers at once, and nobody could watch that. Only the first calls are held back. */
const PACE_MS = 300;
const PACED_CALLS = 6;
const REPORT_EVERY_MS = 60;
const MESSAGE: DeskPart = { kind: "message", name: "Message" };

let session: Promise<Session> | undefined;

/** Loads the step's code, and says how it is wired, as far as that shows before a run. */
export async function openPlay(world: ChildWorld, stepId: string): Promise<DeskWire[]> {
  const step = stepById(stepId);
  if (isDeskStep(step)) await Desk.open(world, step);
  const agent = await frontAgent(world, stepId);
  const front: DeskPart = { kind: "agent", name: String(agent.name) };
  if (!isDeskStep(step)) return [[MESSAGE, front], ...wiresFrom(agent)];
  const { name } = await world.load(guardrailStep, "supportScopeGuardrail");
  const guardrail: DeskPart = { kind: "guardrail", name: String(name) };
  return [[MESSAGE, guardrail], [guardrail, front], ...wiresFrom(agent)];
}

export async function playMessage(
  world: ChildWorld,
  message: PlayedMessage,
  setup: StageSetup,
  host: JobHost,
): Promise<PlayOutcome> {
  session ??= restoreSession(world, message, setup);
  const kept = await session;
  if (!message.answers && !setup.live) {
    world.api.beforeReply = () =>
      world.api.calls.length <= PACED_CALLS ? sleep(PACE_MS) : undefined;
  }
  const unanswered = message.answers && playedModel(world.api, message.answers);
  const reporter = setInterval(reporterOf(world, host), REPORT_EVERY_MS).unref();
  try {
    const replied = replyTo(world, message, kept).then(async (reply) => ({
      reply,
      history: await kept.getItems(),
    }));
    return await Promise.race([
      replied,
      ...(unanswered ? [unanswered.then((questions) => ({ questions }))] : []),
    ]);
  } finally {
    clearInterval(reporter);
  }
}

async function replyTo(
  world: ChildWorld,
  message: PlayedMessage,
  session: Session,
): Promise<DeskReply> {
  const { stepId, text, customer, plan, conversationId, abortAfterMs } = message;
  const step = stepById(stepId);
  const who = { customerId: world.customers[customer].id, plan, conversationId };
  const signal = AbortSignal.timeout(abortAfterMs);
  if (isDeskStep(step)) {
    const desk = await Desk.open(world, step);
    const { status, reply, handledBy } = (await desk.send(text, { ...who, signal, session }))
      .result;
    return { status, reply, handledBy: typeof handledBy === "string" ? handledBy : undefined };
  }
  const context = world.context(who);
  const { finalOutput, lastAgent } = await run(await frontAgent(world, stepId), text, {
    context,
    signal,
  });
  return { status: "answered", reply: String(finalOutput ?? ""), handledBy: lastAgent?.name };
}

/** Steps 1 and 2 have only tools, so they get an agent of ours. */
async function frontAgent(world: ChildWorld, stepId: string): Promise<SupportAgent> {
  const agentWith = (name: string, tools: SupportAgent["tools"]): SupportAgent =>
    new Agent<SupportContext>({
      name,
      tools,
      instructions: "You help Acme Cloud's customers. Use your tools; never guess.",
    });
  if (stepId === oneAgentStep.id)
    return agentWith("Status", [await world.load(oneAgentStep, "getServiceStatus")]);
  if (stepId !== contextStep.id) return world.load(triageStep, "triageAgent");
  return agentWith("Billing", [
    await world.load(contextStep, "listInvoices"),
    await world.load(contextStep, "requestRefund"),
  ]);
}

function wiresFrom(first: SupportAgent): DeskWire[] {
  const agents = new Set([first]);
  const wires: DeskWire[] = [];
  for (const { name, tools = [], handoffs = [] } of agents) {
    const from: DeskPart = { kind: "agent", name: String(name) };
    for (const tool of tools) wires.push([from, { kind: "tool", name: String(tool.name) }]);
    for (const handoff of handoffs) {
      const to = ("agent" in handoff ? handoff.agent : handoff) as SupportAgent;
      wires.push([from, { kind: "agent", name: String(to.name) }]);
      agents.add(to);
    }
  }
  return wires;
}

/** A new process gets an empty database, and the learner's own store is given the history. */
async function restoreSession(
  world: ChildWorld,
  { conversationId, history }: PlayedMessage,
  setup: StageSetup,
): Promise<Session> {
  let restored: Session = new MemorySession();
  if (setup.database) {
    await (await world.load(sessionsStep, "migrate"))(await world.postgres());
    const PostgresSession = await world.load(sessionsStep, "PostgresSession");
    restored = new PostgresSession(await world.postgres(), conversationId);
  }
  if (history.length > 0) await restored.addItems(history as AgentInputItem[]);
  return restored;
}

function reporterOf(world: ChildWorld, host: JobHost): () => void {
  let last = "";
  return () => {
    const now = world.traces.spans.map(({ endedAt }) => Number(Boolean(endedAt))).join("");
    if (now !== last) host.runChanged(recordingOf(world));
    last = now;
  };
}
