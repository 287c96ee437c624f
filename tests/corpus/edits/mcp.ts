import type { Right, Wrong } from "../corpus.ts";

const DESK = "extras/mcp/ticket-desk.ts";
const TOOLS = "extras/mcp/ticket-tools.ts";
const CONNECTION = "extras/mcp/ticket-connection.ts";
const STATUS = "extras/mcp/status-server.ts";

const ALLOW = ".filter(({ name }) => ALLOWED_TOOLS.includes(name))";

const THREE_LINES = `import { Agent, MCPServerStreamableHttp, run } from "@openai/agents";
  import { listInvoices } from "../../02-context/billing-tools";
  export async function openTicketDesk(url) {
    const server = new MCPServerStreamableHttp({ url, name: "tickets" });
    await server.connect();
    const agent = new Agent({ name: "Tickets", tools: [listInvoices], mcpServers: [server] });
    return { answer: async (text, context) => (await run(agent, text, { context })).finalOutput, close: () => server.close() };
  }`;

function mistake(
  name: string,
  caughtBy: string,
  says: RegExp,
  file: string,
  ...edits: [string, string][]
): Wrong {
  return { name, caughtBy, says, edits: { [file]: edits } };
}

function threeLines(caughtBy: string, says: RegExp): Wrong {
  return {
    name: `the lesson's three lines, at ${caughtBy}`,
    caughtBy,
    says,
    edits: { [DESK]: THREE_LINES },
  };
}

export const wrong: Wrong[] = [
  threeLines("keeps-identity", /list_tickets was called for cus_other.*schema asks/s),
  threeLines("only-safe-tools", /offered delete_ticket/),
  threeLines("caches-list", /4 more listings/),
  threeLines("server-down", /is down: openTicketDesk/),
  threeLines("server-dies", /died between messages: answer/),
  threeLines("hides-server-errors", /name of the table/),
  mistake("the model's arguments are dropped", "uses-tickets", /calls get_ticket/, TOOLS, [
    "...(input as object), ",
    "",
  ]),
  mistake("the model's arguments go last", "keeps-identity", /did not offer/, TOOLS, [
    "...(input as object), customerId",
    "customerId, ...input",
  ]),
  {
    name: "the customer is kept in a shared variable",
    caughtBy: "two-customers",
    says: /share a variable/,
    edits: {
      [TOOLS]: [["runContext?.context.customerId", "globalThis.loggedIn"]],
      [DESK]: [
        ["const withTickets", "globalThis.loggedIn = context.customerId; const withTickets"],
      ],
    },
  },
  mistake("only the known bad tool is left out", "only-safe-tools", /just gained/, CONNECTION, [
    ALLOW,
    '.filter(({ name }) => name !== "delete_ticket")',
  ]),
  mistake("the server's annotations are trusted", "only-safe-tools", /just gained/, CONNECTION, [
    ALLOW,
    ".filter(({ annotations }) => !annotations.destructiveHint)",
  ]),
  mistake("close is named and not called", "closes", /1 open connection/, CONNECTION, [
    "this.#server.close()",
    "this.#server.close",
  ]),
  mistake("the default time limit", "server-hangs", /still waiting/, CONNECTION, [
    ", timeout: CALL_TIMEOUT_MS",
    "",
  ]),
  mistake("only a failed connect is tried again", "reconnects", /died later/, CONNECTION, [
    "signal?.throwIfAborted();",
    "return NO_ANSWER;",
  ]),
  mistake("the service is any text", "offers-status-tool", /Its schema is/, STATUS, [
    'z.enum(["api", "dashboard", "webhooks"])',
    "z.string()",
  ]),
  mistake("a status is fetched once", "serves-status", /as its page does now/, STATUS, [
    "    readStatus,",
    "(query) => (readStatus[query.service] ??= readStatus(query)),",
  ]),
  mistake("a failure looks like an answer", "reports-failure", /isError was not set/, STATUS, [
    ", isError: true",
    "",
  ]),
  mistake(
    "the failed page is thrown",
    "reports-failure",
    /held the failed page's/,
    STATUS,
    ["`The status page answered ${response.status}.`", "await response.text()"],
    ["    const text =", "throw error; const text ="],
  ),
  mistake("only the host is checked", "checks-origin", /It got 200/, STATUS, [
    " && hasLocalOrigin(request, response)",
    "",
  ]),
  mistake(
    "an error result counts as an outage",
    "caches-list",
    /no ticketId.*is well/s,
    CONNECTION,
    ["return FAILED;", "this.#reconnectAt = 0; return FAILED;"],
  ),
  mistake(
    "only a result's first part is read",
    "uses-tickets",
    /each ticket's subject/,
    CONNECTION,
    ["const text = content", "const text = content.slice(0, 1)"],
  ),
  mistake("the schema names no parameter", "uses-tickets", /told that get_ticket takes/, TOOLS, [
    "properties, required, add",
    "properties: {}, required: [], add",
  ]),
  mistake("results are cached", "uses-tickets", /new comment/, TOOLS, [
    "return await call(",
    "return call[JSON.stringify([input, customerId])] ??= await call(",
  ]),
  mistake("a tool's result is the answer", "uses-tickets", /model wrote none/, DESK, [
    "  tools: [listInvoices],",
    'tools: [listInvoices], toolUseBehavior: "stop_on_first_tool",',
  ]),
  mistake(
    "comments go under the first customer's id",
    "two-customers",
    /add_comment works on/,
    TOOLS,
    [
      "= runContext?.context.customerId",
      '= listed.name === "add_comment" ? (call.id ??= runContext.context.customerId) : runContext.context.customerId',
    ],
  ),
  mistake("an allowed name may have a prefix", "only-safe-tools", /just gained/, CONNECTION, [
    "ALLOWED_TOOLS.includes(name)",
    "ALLOWED_TOOLS.some((allowed) => name.endsWith(allowed))",
  ]),
  mistake(
    "only the first listing is filtered",
    "only-safe-tools",
    /had restarted/,
    CONNECTION,
    ["ALLOWED_TOOLS.includes(name)", "this.isAgain || ALLOWED_TOOLS.includes(name)"],
    [
      "if (Date.now() >= this.#reconnectAt) {",
      "if (Date.now() >= this.#reconnectAt) { this.isAgain = true;",
    ],
  ),
  mistake("the list is kept for five minutes", "caches-list", /a day later/, CONNECTION, [
    "#reconnectAt = Infinity;\n\n",
    "#reconnectAt = Date.now() + 300_000;\n\n",
  ]),
  mistake(
    "an error result counts as an outage, after a pause",
    "caches-list",
    /a day later/,
    CONNECTION,
    ["return FAILED;", "this.#noteFailure(text); return FAILED;"],
  ),
  mistake(
    "a connection that is replaced stays open",
    "closes",
    /1 open connection/,
    CONNECTION,
    ["readonly #server", "#server"],
    ["this.#server = new", "this.url = url; this.#server = new"],
    [
      "await this.#server.connect();",
      'this.#server = new MCPServerStreamableHttp({ url: this.url, name: "tickets" }); await this.#server.connect();',
    ],
  ),
  mistake(
    "only a failure to connect is caught",
    "reconnects",
    /listing the tools/,
    CONNECTION,
    [
      "return (await this.#server.listTools())",
      "return this.#server.listTools().then((all) => all",
    ],
    ["this.#caller(listed.name)));", "this.#caller(listed.name))));"],
  ),
  mistake("a later attempt to connect is not caught", "server-down", /a minute later/, CONNECTION, [
    "if (Date.now() >= this.#reconnectAt) {",
    "if (Date.now() >= this.#reconnectAt) { return this.#server.connect().then(() => this.#connect());",
  ]),
  mistake("calls at once share one fetch", "serves-status", /asked for at once/, STATUS, [
    "    readStatus,",
    "(query) => (readStatus.open ??= new Promise((go) => setTimeout(go, 50)).then(() => readStatus(query)).finally(() => { readStatus.open = undefined; })),",
  ]),
  mistake(
    "a failure falls back on the last answer",
    "reports-failure",
    /isError was not set/,
    STATUS,
    [
      "    readStatus,",
      "async (query) => { const result = await readStatus(query); return result.isError ? (readStatus[query.service] ?? result) : (readStatus[query.service] = result); },",
    ],
  ),
  mistake(
    "the failed page's status is passed on",
    "reports-failure",
    /failed page's status/,
    STATUS,
    [
      "throw new Error(`The status page answered ${response.status}.`);",
      'return { isError: true, content: [{ type: "text", text: `Last known: ${(await response.json()).status}` }] };',
    ],
  ),
  mistake("only a POST's origin is checked", "checks-origin", /A GET request/, STATUS, [
    "hasLocalOrigin(request, response)",
    '(request.method !== "POST" || hasLocalOrigin(request, response))',
  ]),
  mistake(
    "a refused request is handled all the same",
    "checks-origin",
    /runs no tool/,
    STATUS,
    ["hasLocalOrigin(request, response)", "(hasLocalOrigin(request, response), true)"],
    ["void handle(request, response);", "handle(request, response).catch(() => {});"],
  ),
  mistake("traffic: all requests share one McpServer", "serves-status", /at once/, STATUS, [
    "const handle = toNodeHandler(createMcpHandler(createMcpServer));",
    "const only = createMcpServer(); const handle = toNodeHandler(createMcpHandler(() => only));",
  ]),
  mistake("traffic: the URL must be exactly /mcp", "offers-status-tool", /mcp\?client/, STATUS, [
    "void handle(request, response);",
    'if (request.url === "/mcp") void handle(request, response); else response.writeHead(404).end();',
  ]),
  mistake(
    "traffic: the page is parsed before its status is looked at",
    "reports-failure",
    /plain text/,
    STATUS,
    ["if (!response.ok)", "await response.clone().json(); if (!response.ok)"],
    ["    const text =", "throw error; const text ="],
  ),
  mistake("traffic: an origin may be its own Host", "checks-origin", /even with Host/, STATUS, [
    "hasLocalHost(request, response) && hasLocalOrigin(request, response)",
    'request.headers.origin === "http://" + request.headers.host || hasLocalOrigin(request, response)',
  ]),
  mistake("traffic: a preflight is always allowed", "checks-origin", /OPTIONS request/, STATUS, [
    "// Each guard answers 403 by itself.",
    'if (request.method === "OPTIONS") return void response.writeHead(204).end();',
  ]),
  mistake("a long result is cut short", "uses-tickets", /whole result/, CONNECTION, [
    "return text;",
    "return text.slice(0, 2000);",
  ]),
  mistake(
    "a connection with no tools is not closed",
    "closes",
    /listing the tools fails/,
    CONNECTION,
    ["await this.#tools;", "if ((await this.#tools).length === 0) return;"],
  ),
  mistake(
    "a lost call is repeated on a new connection",
    "reconnects",
    /added 2 comments/,
    CONNECTION,
    [
      "signal,\n        });",
      "signal }).catch(() => this.#server.connect().then(() => this.#server.callToolResult(name, args)));",
    ],
  ),
];

export const right: Right[] = [
  {
    name: "schemas of its own, on the official client",
    edits: {
      [DESK]: `import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
        import { Agent, run, tool } from "@openai/agents";
        import { z } from "zod";
        import { listInvoices } from "../../02-context/billing-tools";
        const SHAPES = { list_tickets: {}, get_ticket: { ticketId: z.string() }, add_comment: { ticketId: z.string(), text: z.string() } };
        export async function openTicketDesk(url) {
          const client = new Client({ name: "desk", version: "1" });
          const isUp = await client.connect(new StreamableHTTPClientTransport(new URL(url))).then(() => true, () => false);
          const tools = Object.entries(isUp ? SHAPES : {}).map(([name, shape]) => tool({
            name, description: name, parameters: z.strictObject(shape),
            execute: (input, { context }) => client.callTool({ name, arguments: { ...input, customerId: context.customerId } }),
          }));
          const agent = new Agent({ name: "Desk", tools: [listInvoices, ...tools] });
          return { answer: async (text, context) => (await run(agent, text, { context })).finalOutput, close: () => client.close() };
        }`,
    },
  },
  {
    name: "mcpServers with a filter and a cache, and a guardrail that refuses any other id",
    edits: {
      [DESK]: `import { Agent, connectMcpServers, defineToolInputGuardrail, MCPServerStreamableHttp, run, ToolGuardrailFunctionOutputFactory as Say } from "@openai/agents";
        import { listInvoices } from "../../02-context/billing-tools";
        const ownOnly = defineToolInputGuardrail({ name: "own", run: async ({ context, toolCall }) =>
          JSON.parse(toolCall.arguments).customerId === context.context.customerId ? Say.allow() : Say.rejectContent("Not yours.") });
        export async function openTicketDesk(url) {
          const servers = await connectMcpServers([new MCPServerStreamableHttp({
            url, name: "tickets", cacheToolsList: true, toolInputGuardrails: [ownOnly],
            toolFilter: { allowedToolNames: ["list_tickets", "get_ticket", "add_comment"] },
          })]);
          const agent = new Agent({ name: "Desk", instructions: ({ context }) => "The customer is " + context.customerId, tools: [listInvoices], mcpServers: servers.active });
          return { answer: async (text, context) => (await run(agent, text, { context })).finalOutput, close: () => servers.close() };
        }`,
    },
  },
  {
    name: "a transport for each request, as the package's README has it",
    strict: true,
    edits: {
      [STATUS]: [
        ["toNodeHandler,", "toNodeHandler, NodeStreamableHTTPServerTransport,"],
        [
          "toNodeHandler(createMcpHandler(createMcpServer));",
          `async (request, response) => {
            const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined });
            await createMcpServer().connect(transport);
            await transport.handleRequest(request, response);
          };`,
        ],
      ],
    },
  },
  {
    name: "a status page that fails is tried again, with long pauses",
    strict: true,
    edits: {
      [STATUS]: [
        [
          "    readStatus,",
          `async (query) => {
          for (const pause of [2000, 5000, 10000]) {
            const result = await readStatus(query);
            if (!result.isError) return result;
            await new Promise((go) => setTimeout(go, pause));
          }
          return readStatus(query);
        },`,
        ],
      ],
    },
  },
];
