import type pg from "pg";
import { defineStep, exported } from "../step.ts";

export interface Message {
  customerId: string;
  conversationId: string;
  text: string;
  pool: pg.Pool;
}

export const memoryLab = defineStep({
  id: "memory",
  title: "Memory",
  minutes: 90,
  goal: "Let it do more",
  after: 6,
  talks: true,
  usesPostgres: true,
  files: {
    "store.ts": { migrate: exported<(pool: pg.Pool) => Promise<void>>() },
    "desk.ts": { handleMessage: exported<(message: Message) => Promise<string>>() },
  },
});
