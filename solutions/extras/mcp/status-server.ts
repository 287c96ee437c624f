import { createServer, type Server } from "node:http";
import {
  localhostHostValidation,
  localhostOriginValidation,
  toNodeHandler,
} from "@modelcontextprotocol/node";
import { type CallToolResult, createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

const PAGE_TIMEOUT_MS = 10_000;

const StatusQuery = z.object({ service: z.enum(["api", "dashboard", "webhooks"]) });
const StatusReport = z.object({
  service: z.string(),
  status: z.enum(["operational", "degraded", "outage"]),
  message: z.string(),
});

async function readStatus({ service }: z.infer<typeof StatusQuery>): Promise<CallToolResult> {
  try {
    const signal = AbortSignal.timeout(PAGE_TIMEOUT_MS);
    const response = await fetch(`https://status.example.com/api/${service}.json`, { signal });
    if (!response.ok) throw new Error(`The status page answered ${response.status}.`);
    const report = StatusReport.parse(await response.json());
    return { content: [{ type: "text", text: JSON.stringify(report) }] };
  } catch (error) {
    // Left uncaught, the error's own text would be sent to the client.
    console.error("get_service_status failed.", String(error));
    const text = "The status page could not be read, so the status is unknown.";
    return { content: [{ type: "text", text }], isError: true };
  }
}

function createMcpServer(): McpServer {
  const server = new McpServer({ name: "acme-status", version: "1.0.0" });
  server.registerTool(
    "get_service_status",
    {
      description: "Get the current health of one Acme Cloud service from the status page.",
      inputSchema: StatusQuery,
      annotations: { readOnlyHint: true },
    },
    readStatus,
  );
  return server;
}

/** Acme's status tool over MCP, for clients on this machine. The caller chooses the port. */
export function createStatusServer(): Server {
  const handle = toNodeHandler(createMcpHandler(createMcpServer));
  const hasLocalHost = localhostHostValidation();
  const hasLocalOrigin = localhostOriginValidation();

  return createServer((request, response) => {
    // Each guard answers 403 by itself.
    if (hasLocalHost(request, response) && hasLocalOrigin(request, response)) {
      void handle(request, response);
    }
  });
}
