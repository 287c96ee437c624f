import type { Server } from "node:http";
import type { TicketDesk } from "../../../solutions/extras/mcp/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export type * from "../../../solutions/extras/mcp/types.ts";

export const mcpLab = defineStep({
  id: "mcp",
  title: "MCP",
  minutes: 160,
  goal: "Let it do more",
  after: 3,
  talks: true,
  packages: [
    "@modelcontextprotocol/client",
    "@modelcontextprotocol/node",
    "@modelcontextprotocol/server",
  ],
  parts: [],
  files: {
    "ticket-desk.ts": { openTicketDesk: exported<(url: string) => Promise<TicketDesk>>() },
    "status-server.ts": { createStatusServer: exported<() => Server>() },
  },
});
