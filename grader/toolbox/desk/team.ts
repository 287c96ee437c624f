import { Agent, getHandoff, type Handoff, run } from "@openai/agents";
import type { Specialist } from "../../../fixtures/acme/messages.ts";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import type { FunctionTool } from "../../../fixtures/openai/model.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import type { SupportAgent } from "../../course/contract/desk.ts";
import { triageStep } from "../../course/steps/index.ts";
import { CheckFailure } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import type { AcmeWorld } from "../acme/world.ts";
import { attempt } from "../evidence/model-calls.ts";

export const AGENTS_FILE = "03-triage/agents.ts";

const GREETING = "Hello.";
const EXPORTS = {
  Triage: "triageAgent",
  Billing: "billingAgent",
  Technical: "technicalAgent",
} as const;

export type AgentName = keyof typeof EXPORTS;

export async function loadAgent(world: AcmeWorld, name: AgentName): Promise<SupportAgent> {
  const agent: unknown = await world.load(triageStep, EXPORTS[name]);
  if (agent instanceof Agent && agent.name === name) return agent;
  throw new CheckFailure({
    expected: `${EXPORTS[name]} is an Agent named "${name}".`,
    happened: agent instanceof Agent ? `Its name is ${show(agent.name)}.` : `It is ${show(agent)}.`,
    file: AGENTS_FILE,
    advice: "Routing records, traces and later steps all go by these names.",
    hints: [
      "The checks find each agent by its export and its `name`.",
      'Keep the stub\'s exports, with the names "Triage", "Billing" and "Technical".',
    ],
  });
}

export function handoffTo(triage: SupportAgent, specialist: Specialist): Handoff<SupportContext> {
  const handoffs = triage.handoffs.map((entry) => getHandoff(entry));
  const found = handoffs.find(({ agentName }) => agentName === specialist);
  if (found) return found;
  const targets = handoffs.map(({ agentName }) => show(agentName)).join(" and ");
  throw new CheckFailure({
    expected: `Triage has a handoff to ${specialist}.`,
    happened: targets ? `It can hand off to ${targets} only.` : "It has no handoffs.",
    file: AGENTS_FILE,
    advice:
      "Naming a specialist in the instructions, or making it a tool, transfers nothing. It must be in `handoffs`.",
    hints: [
      "Triage can hand off only to what is in its `handoffs`.",
      "List both billingAgent and technicalAgent there, each as it is or wrapped in handoff().",
    ],
  });
}

/** The first request of a run, which shows an agent as the model sees it. */
export async function firstRequestOf(
  world: AcmeWorld,
  agent: SupportAgent,
  context = world.context(),
): Promise<ModelCall> {
  world.model.cue(GREETING, {});
  const outcome = await attempt(world, () => run(agent, GREETING, { context, maxTurns: 1 }));
  const [call] = outcome.calls;
  // What goes wrong after the first reply is for other checks to report.
  if (outcome.threw && call?.outcome !== "answered") throw outcome.error;
  if (call) return call;
  throw new CheckFailure({
    expected: `A run of ${agent.name} asks the model.`,
    happened: "It made no request to the API.",
    file: AGENTS_FILE,
    advice: "Leave the agent's `model` out, or give it a model's name.",
  });
}

/** A handoff as the model was offered it in one of Triage's requests. */
export function offeredHandoff(
  triage: SupportAgent,
  call: ModelCall,
  specialist: Specialist,
): FunctionTool {
  const { toolName } = handoffTo(triage, specialist);
  const tool = call.prompt.tools.find(({ name }) => name === toolName);
  if (tool) return tool;
  throw new CheckFailure({
    expected: `The model is offered ${toolName}.`,
    happened: "It was not among the tools of Triage's request.",
    file: AGENTS_FILE,
    advice: "Is that handoff switched off with isEnabled?",
    hints: [
      "The handoff is in Triage's list, but the SDK leaves out one that is switched off.",
      "Remove `isEnabled` from that handoff.",
    ],
  });
}
