import { createServer } from "node:http";
import { DEFAULT_REQUEST_TIMEOUT_MSEC } from "@modelcontextprotocol/client";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { MCPServerStreamableHttp, run } from "@openai/agents";
import { expect } from "vitest";
import { z } from "zod";
import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import { SeededRandom } from "../../../fixtures/openai/seeded-random.ts";
import { TicketServer } from "../../../grader/checks/mcp/ticket-server.ts";
import { whileListening } from "../../../grader/kit/loopback.ts";
import { agent, claimsOf, DONE, fails, thrownBy, worker } from "../claim.ts";

const mcp = claimsOf("mcp");
const LIST = { call: "list_tickets", args: { customerId: "cus_other" } };

function connected(http, options, use) {
  return whileListening(http, async (url) => {
    const server = new MCPServerStreamableHttp({ url, ...options });
    await server.connect();
    await use(agent("Desk", { mcpServers: [server] }), server, url).finally(() => server.close());
  });
}

const ticketServer = () =>
  new TicketServer({ customers: generateCustomers(1), random: new SeededRandom(1, "tickets") });

/** The lesson's own example. */
function greeter() {
  const seen = { servers: 0, greetings: 0, listings: 0 };
  const handle = toNodeHandler(
    createMcpHandler(() => {
      seen.servers++;
      const server = new McpServer({ name: "greeter", version: "1.0.0" });
      server.registerTool("greet", { inputSchema: z.object({ name: z.string() }) }, () => ({
        content: [{ type: "text", text: `Greeting ${++seen.greetings}` }],
      }));
      return server;
    }),
  );
  const http = createServer((request, response) => {
    if (request.headers["mcp-method"] === "tools/list") seen.listings++;
    void handle(request, response);
  });
  return { http, seen };
}

mcp("the SDK lists the tools again before every model call", async ({ cue }) => {
  cue(LIST, DONE);
  const tickets = ticketServer();
  await connected(tickets.http, {}, (desk) => run(desk, "Go"));
  expect(tickets.listings).toBe(2);
  expect(tickets.calls).toEqual([{ name: "list_tickets", customerId: "cus_other" }]);
});

mcp("a listing that fails ends the run", async ({ api }) => {
  const tickets = ticketServer();
  await connected(tickets.http, {}, (desk) => {
    tickets.die();
    return thrownBy(run(desk, "Go"));
  });
  expect(api.calls).toEqual([]);
});

mcp("only for a server that keeps sessions", async () => {
  const [tickets, { http, seen }] = [ticketServer(), greeter()];
  for (const server of [tickets.http, http]) {
    await connected(server, { cacheToolsList: true }, (desk) =>
      run(desk, "One").then(() => run(desk, "Two")),
    );
  }
  expect([tickets.listings, seen.listings]).toEqual([1, 2]);
});

mcp("`toolFilter` does not apply to that list", async ({ api }) => {
  const toolFilter = { allowedToolNames: ["get_ticket"] };
  await connected(ticketServer().http, { toolFilter }, async (desk, server) => {
    await run(desk, "Go");
    expect(await server.listTools()).toHaveLength(4);
  });
  expect(api.calls[0].prompt.tools.map(({ name }) => name)).toEqual(["get_ticket"]);
});

mcp("Arguments are not checked against a JSON schema", async ({ cue }) => {
  cue({ call: "work", args: { customerId: "cus_other" }, unchecked: true }, DONE);
  const inputs = [];
  const parameters = { type: "object", properties: {}, required: [], additionalProperties: false };
  await run(worker({ parameters, strict: false, execute: (input) => inputs.push(input) }), "Go");
  expect(inputs).toEqual([{ customerId: "cus_other" }]);
});

mcp("waits for 60 seconds", () => {
  const { underlying } = new MCPServerStreamableHttp({ url: "http://tickets.invalid" });
  expect([underlying.timeout, DEFAULT_REQUEST_TIMEOUT_MSEC]).toEqual([60_000, 60_000]);
});

mcp("The error's text comes back as a result", async ({ cue, sent }) => {
  cue(LIST, DONE);
  const tickets = Object.assign(ticketServer(), { beforeCall: fails });
  await connected(tickets.http, {}, async (desk, server) => {
    expect((await server.callToolResult(LIST.call, LIST.args)).isError).toBe(true);
    await run(desk, "Go");
  });
  expect(sent()).toContain("table ledger is locked");
});

mcp("The server checks arguments against the schema before your function runs", async () => {
  const { http, seen } = greeter();
  await connected(http, {}, async (_desk, server) => {
    await server.callTool("greet", { name: 7 }).catch(() => {});
    await server.callTool("greet", { name: "Ada" });
  });
  expect(seen).toMatchObject({ greetings: 1, servers: 3 });
});
