import type pg from "pg";
import type { Message } from "../../../solutions/extras/memory/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export type * from "../../../solutions/extras/memory/types.ts";

export const memoryLab = defineStep({
  id: "memory",
  title: "Memory",
  minutes: 170,
  goal: "Let it do more",
  after: 6,
  talks: true,
  usesPostgres: true,
  parts: [],
  files: {
    "store.ts": { migrate: exported<(pool: pg.Pool) => Promise<void>>() },
    "desk.ts": { handleMessage: exported<(message: Message) => Promise<string>>() },
  },
});
