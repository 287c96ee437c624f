import type { Server } from "node:http";
import type { Session } from "@openai/agents";
import type { Plan, SupportDb } from "../../../fixtures/acme/support-types.ts";
import { DESK_EXPORTS } from "../desk.ts";
import { defineStep, exported } from "../step.ts";

export interface DeskServices {
  db: SupportDb;
  authenticate(token: string): Promise<{ customerId: string; plan: Plan } | undefined>;
  claimConversation(conversationId: string, customerId: string): Promise<string>;
  openSession(conversationId: string): Session;
}

export interface DeskServer {
  server: Server;
  shutdown(): Promise<void>;
}

export const streamingLab = defineStep({
  id: "streaming",
  title: "Streaming",
  minutes: 120,
  goal: "Put it in front of customers",
  after: 8,
  files: {
    "handle-message.ts": DESK_EXPORTS,
    "server.ts": { createDeskServer: exported<(services: DeskServices) => DeskServer>() },
  },
});
