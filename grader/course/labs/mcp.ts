import type { Server } from "node:http";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import { defineStep, exported } from "../step.ts";

export interface TicketDesk {
  answer(text: string, context: SupportContext): Promise<string>;
  close(): Promise<void>;
}

export const mcpLab = defineStep({
  id: "mcp",
  title: "MCP",
  minutes: 90,
  goal: "Let it do more",
  after: 3,
  talks: true,
  packages: [
    "@modelcontextprotocol/client",
    "@modelcontextprotocol/node",
    "@modelcontextprotocol/server",
  ],
  files: {
    "ticket-desk.ts": { openTicketDesk: exported<(url: string) => Promise<TicketDesk>>() },
    "status-server.ts": { createStatusServer: exported<() => Server>() },
  },
});
