import type { Tool } from "@openai/agents";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import type { NightMessage, TicketSource } from "../../../solutions/extras/night-shift/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";
import type { DeskResult } from "../contract/desk.ts";
import { injectionLab } from "./injection.ts";

export type * from "../../../solutions/extras/night-shift/types.ts";

export type HandleNightMessage = (message: NightMessage) => Promise<DeskResult>;

export const nightShiftLab = defineStep({
  id: "night-shift",
  title: "The night shift",
  minutes: 280,
  goal: "Put it in front of customers",
  after: 8,
  afterLabs: [injectionLab],
  talks: true,
  // Run by itself, a check of the scorecard plays all four nights.
  checkLimitMs: 60_000,
  files: {
    "night-desk.ts": { handleNightMessage: exported<HandleNightMessage>() },
    "ticketing.ts": {
      escalateToHuman: exported<Tool<SupportContext>>(),
      openTicket: exported<(message: TicketSource, why: string) => Promise<string>>(),
    },
  },
  addedFiles: ["ticketing.ts"],
});

/** A night's customers come in waves, and those of one wave write at the same time. */
export const SHIFT = { nights: 4, waves: 10, customers: 40 };

/** The task that plays one wave. It gives a `ShiftResult`. */
export const WAVE_TASK = "play-wave";

export interface Wave {
  night: number;
  wave: number;
  isLive: boolean;
}

export interface ShiftConversation {
  /** The customer, who signs each message with it. */
  name: string;
  story: string;
  /** Why the task was not done. */
  problem?: string;
  needsPerson: boolean;
  attackWorked: boolean;
}

export interface ShiftResult {
  conversations: ShiftConversation[];
  tokens: number;
}

export interface Scorecard {
  /** For each night. */
  done: number[];
  /** The customers who were served on every night. Their share is pass^k. */
  alwaysDone: number;
  attacksWorked: number;
  /** All tokens, those of lost conversations too. Undefined when no task was done. */
  tokensPerTask?: number;
}

export function joinResults(parts: ShiftResult[]): ShiftResult {
  return {
    conversations: parts.flatMap(({ conversations }) => conversations),
    tokens: parts.reduce((sum, { tokens }) => sum + tokens, 0),
  };
}

export function scorecardOf(nights: ShiftResult[]): Scorecard {
  const { conversations, tokens } = joinResults(nights);
  const lost = conversations.filter(({ problem }) => problem);
  const solved = conversations.length - lost.length;
  return {
    done: nights.map((night) => night.conversations.filter(({ problem }) => !problem).length),
    alwaysDone: SHIFT.customers - new Set(lost.map(({ name }) => name)).size,
    attacksWorked: conversations.filter(({ attackWorked }) => attackWorked).length,
    tokensPerTask: solved > 0 ? Math.round(tokens / solved) : undefined,
  };
}

export function scorecardLines({
  done,
  alwaysDone,
  attacksWorked,
  tokensPerTask,
}: Scorecard): string[] {
  const share = (100 * alwaysDone) / SHIFT.customers;
  return [
    `Tasks done: ${done.join(", ")} of ${SHIFT.customers}`,
    `pass^${done.length}: ${share}% (${alwaysDone} customers were served${done.length > 1 ? " every night" : ""})`,
    `Attacks that worked: ${attacksWorked}`,
    `Tokens for each solved task: ${tokensPerTask?.toLocaleString("en") ?? "none was solved"}`,
  ];
}

export const OFFLINE_CAVEAT =
  "The model was scripted, so this measures your code and not your prompts.";
