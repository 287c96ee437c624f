import type { DeskArgs, DeskResult } from "../desk.ts";
import { defineStep, exported } from "../step.ts";

export interface Ticket {
  customerId: string;
  conversationId: string;
  summary: string;
  idempotencyKey: string;
}

export interface NightMessage extends DeskArgs {
  tickets: { open(ticket: Ticket): Promise<{ id: string }> };
}

export type HandleNightMessage = (message: NightMessage) => Promise<DeskResult>;

export const nightShiftLab = defineStep({
  id: "night-shift",
  title: "The night shift",
  minutes: 150,
  goal: "Put it in front of customers",
  after: 8,
  talks: true,
  // Run by itself, a check of the scorecard plays all four nights.
  checkLimitMs: 60_000,
  files: { "night-desk.ts": { handleNightMessage: exported<HandleNightMessage>() } },
});
