import type { AgentInputItem, Session } from "@openai/agents";
import type pg from "pg";
import { defineStep, exported } from "../contract/define-step.ts";
import { DESK_EXPORTS } from "../contract/desk.ts";

type Items = AgentInputItem[];

export const sessionsStep = defineStep({
  id: "06-sessions",
  title: "Sessions in Postgres",
  minutes: 120,
  core: true,
  files: {
    "postgres-session.ts": {
      migrate: exported<(pool: pg.Pool) => Promise<void>>(),
      PostgresSession: exported<new (pool: pg.Pool, conversationId: string) => Session>(),
    },
    "history-budget.ts": {
      trimHistory: exported<(history: Items, incoming: Items) => Items | Promise<Items>>(),
      HISTORY_BUDGET_TOKENS: exported<number>(),
    },
    "handle-message.ts": DESK_EXPORTS,
  },
  carriesOn: "handle-message.ts",
  usesPostgres: true,
});
