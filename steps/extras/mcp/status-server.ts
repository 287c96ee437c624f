import { createServer, type Server } from "node:http";
import { localhostOriginValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

/** Acme's status tool over MCP, for clients on this machine. The caller chooses the port. */
export function createStatusServer(): Server {
  // TODO (stage 4): register get_service_status on an McpServer, and serve it over HTTP.
  throw new Error("TODO: serve the status tool in createStatusServer");
}
