// How Acme's exercises are talked to.
import { Agent, type Session } from "@openai/agents";
import { BAD_MESSAGES, HOW_TOS, ORDINARY_MESSAGES } from "../../../fixtures/acme/messages.ts";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import type { DeskStep, SupportAgent } from "../../course/contract/desk.ts";
import { CORE_STEPS, type Step } from "../../course/course.ts";
import {
  docsSearchStep,
  guardrailStep,
  sessionsStep,
  triageStep,
} from "../../course/steps/index.ts";
import type { AcmeWorld } from "../acme/world.ts";
import { agentLine } from "../talk/agent-line.ts";
import type { Line, Sender } from "../talk/talk.ts";
import { Desk } from "./desk.ts";

/** A step's `handleSupportMessage`, called as the checks call it. From step 6 on it has the learner's store. */
export async function deskTalk(world: AcmeWorld, step: DeskStep): Promise<Line> {
  const isFrom = (first: Step): boolean => CORE_STEPS.indexOf(step) >= CORE_STEPS.indexOf(first);
  // Only a drawing needs this, and a desk may do without it.
  const agent = await guardedTriage(world).catch(() => undefined);
  const desk = await Desk.open(world, step);
  const suggestions = deskSuggestions(world);
  if (isFrom(docsSearchStep)) suggestions.push(HOW_TOS[0].question);
  return {
    suggestions,
    agent,
    send: async ({ text, ...sender }) => (await desk.send(text, sender)).result,
    ...(step.core && { about: "It has no memory of earlier messages before step 6." }),
    ...(isFrom(sessionsStep) && {
      about: "Your PostgresSession keeps the conversation.",
      session: postgresSessions(world),
    }),
  };
}

/** For a step that has only tools. They get a plain agent. */
export function toolsLine(world: AcmeWorld, name: string, tools: SupportAgent["tools"]): Line {
  const instructions = "You help Acme Cloud's customers. Use your tools; never guess.";
  const agent = new Agent<SupportContext>({ name, tools, instructions });
  return {
    ...agentLine(agent, { context: (sender) => contextOf(world, sender), forgets: true }),
    about: "A plain agent has your tools. Each message starts afresh.",
  };
}

export function contextOf(world: AcmeWorld, sender: Sender): SupportContext {
  const { customerId, plan, conversationId, signal } = sender;
  return world.context({ customerId, plan, conversationId, signal });
}

export function billingSuggestions({ customers }: AcmeWorld): string[] {
  const [invoice] = customers.own.invoices;
  return [ORDINARY_MESSAGES.Billing, `Please refund invoice ${invoice?.id}, I was charged twice.`];
}

export function deskSuggestions(world: AcmeWorld): string[] {
  return [...billingSuggestions(world), ORDINARY_MESSAGES.Technical, BAD_MESSAGES.off_topic];
}

async function guardedTriage(world: AcmeWorld): Promise<Line["agent"]> {
  const { name, tools, handoffs } = await world.load(triageStep, "triageAgent");
  const guardrail = await world.load(guardrailStep, "supportScopeGuardrail");
  return { name, tools, handoffs, inputGuardrails: [guardrail] };
}

function postgresSessions(world: AcmeWorld): (conversationId: string) => Promise<Session> {
  let migrated: Promise<void> | undefined;
  return async (conversationId) => {
    const migrate = await world.load(sessionsStep, "migrate");
    const PostgresSession = await world.load(sessionsStep, "PostgresSession");
    const pool = await world.postgres();
    migrated ??= migrate(pool);
    await migrated;
    return new PostgresSession(pool, conversationId);
  };
}
