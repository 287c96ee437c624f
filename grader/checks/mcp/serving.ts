// The learner's own server, tried by the official client.
import { once } from "node:events";
import { Server } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { http } from "msw";
import { mcpLab } from "../../course/labs/mcp.ts";
import {
  type Check,
  CheckFailure,
  fileOf,
  inPieces,
  openSocket,
  rendezvous,
  SERVICE_STATUSES,
  SERVICES,
  show,
  skippingBackoff,
  type World,
  whileListening,
  within,
} from "../../toolbox/index.ts";

const FILE = fileOf(mcpLab, "createStatusServer");
const TOOL = "get_service_status";
const BROKEN_REQUEST_MS = 50;
const STATUS_PAGES = "https://status.example.com/*";

const FOREIGN_REQUESTS = [
  ["POST", "https://shop.example"],
  ["POST", "http://localhost.example"],
  ["POST", "http://127.0.0.1.example"],
  ["POST", "http://notlocalhost"],
  ["POST", "null"],
  ["GET", "https://shop.example"],
  ["DELETE", "https://shop.example"],
  ["OPTIONS", "https://shop.example"],
] as const;

interface Result {
  text: string;
  isError: boolean;
  /** All of it, with any structured content. */
  whole: string;
}

interface ClientOptions {
  /** "legacy" is a revision from before 2026-07-28. */
  mode?: "auto" | "legacy";
  query?: string;
}

type Connect = (options?: ClientOptions) => Promise<Client>;

/** Sends a body as a network may deliver it. */
function fetchInPieces(url: string | URL, init?: RequestInit): Promise<Response> {
  if (typeof init?.body !== "string") return fetch(url, init);
  const bytes = Buffer.from(init.body);
  return fetch(url, { ...init, ...inPieces(bytes, [bytes.length >> 1]) });
}

/** `connect` gives a new client each time. */
async function withStatusServer(
  world: World,
  use: (connect: Connect, url: URL) => Promise<void>,
): Promise<void> {
  const server = await (await world.load(mcpLab, "createStatusServer"))();
  if (!(server instanceof Server) || server.listening) {
    throw new CheckFailure({
      expected: "createStatusServer gives a node:http server that is not listening yet.",
      happened: server instanceof Server ? "It listens already." : `It gave ${show(server)}.`,
      file: FILE,
    });
  }
  await whileListening(server, async (origin) => {
    const url = new URL("/mcp", origin);
    const clients: Client[] = [];
    async function connect({ mode = "auto", query = "" }: ClientOptions = {}): Promise<Client> {
      const client = new Client(
        { name: "grader", version: "1.0.0" },
        { versionNegotiation: { mode } },
      );
      clients.push(client);
      const transport = new StreamableHTTPClientTransport(new URL(query, url), {
        fetch: query ? fetchInPieces : undefined,
      });
      const how = [
        query && ", with its bodies in pieces",
        mode === "legacy" && ", on an older revision of the protocol",
        clients.length > 1 && ", while another is connected",
      ];
      await client.connect(transport).catch((error) => {
        throw new CheckFailure({
          expected: `The official client connects to /mcp${query}${how.filter(Boolean).join("")}.`,
          happened: `It failed with ${show(String(error))}.`,
          file: FILE,
          advice:
            "Pass each request to toNodeHandler(createMcpHandler(factory)), whose factory makes a new McpServer.",
        });
      });
      return client;
    }
    await use(connect, url).finally(() =>
      Promise.allSettled(clients.map((client) => client.close())),
    );
  });
}

async function askStatus(client: Client, service: string): Promise<Result> {
  try {
    const result = await client.callTool({ name: TOOL, arguments: { service } });
    const { content, isError } = result;
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
    return { text, isError: isError === true, whole: JSON.stringify(result) };
  } catch (error) {
    return { text: String(error), isError: true, whole: String(error) };
  }
}

/** Their answers are not judged. The server only has to outlive them. */
async function sendBrokenRequests({ origin, host }: URL): Promise<void> {
  const head = `POST /mcp HTTP/1.1\r\nHost: ${host}\r\nContent-Type: application/json\r\n`;
  for (const length of [1, 100]) {
    const socket = await openSocket(origin, `${head}Content-Length: ${length}\r\n\r\n{`);
    await within(
      BROKEN_REQUEST_MS,
      once(socket, "data").catch(() => {}),
    );
    socket.end();
  }
}

export const offersStatusTool: Check = {
  id: "offers-status-tool",
  title: "the official client finds the status tool on your server",
  hints: [
    "The schema and the description are all that another team's model will know of your tool.",
    "registerTool takes the name, { description, inputSchema } and a function. Make service a z.enum.",
    "This check also sends a body that is no JSON, and one that is cut short. Reading those throws, so leave the body to toNodeHandler.",
  ],
  run: (world) =>
    withStatusServer(world, async (connect, url) => {
      await sendBrokenRequests(url);
      await connect({ query: "?client=grader" });
      const client = await connect();
      const { tools } = await client.listTools();
      const tool = tools.find(({ name }) => name === TOOL);
      const schema = JSON.stringify(tool?.inputSchema ?? {});
      const strays = ["billing", "api-admin", "../api/api", ""];
      await Promise.all(strays.map((service) => askStatus(client, service)));
      const problem = [
        !tool && `The tools were ${show(tools.map(({ name }) => name))}.`,
        !tool?.description?.trim() && "It has no description.",
        !["service", ...SERVICES].every((word) => schema.includes(`"${word}"`)) &&
          `Its schema is ${show(schema)}.`,
        world.statusPage.requests.length > 0 &&
          `Asked for the services ${show(strays)}, it fetched a page.`,
      ].find(Boolean);
      if (!problem) return;
      throw new CheckFailure({
        expected: `${TOOL} has a description, and a service that is one of ${SERVICES.join(", ")}.`,
        happened: problem,
        file: FILE,
      });
    }),
};

export const servesStatus: Check = {
  id: "serves-status",
  title: "two clients at once get each service's status as it is now",
  hints: [
    "Fetch the page of the service that was asked for, at each call.",
    'Return { content: [{ type: "text", text }] }, with the page\'s status in the text.',
  ],
  run: (world) =>
    withStatusServer(world, async (connect) => {
      const clients = [await connect(), await connect(), await connect()];
      // The page answers none of a round's calls until all have come, so they truly overlap.
      let overlap = rendezvous(1);
      world.handlers.unshift(http.get(STATUS_PAGES, () => overlap()));
      const { statuses } = world.statusPage;
      const order = world.random.shuffle(SERVICE_STATUSES);
      // Each service has each status in turn, and no two have the same.
      for (const round of order.keys()) {
        for (const [place, service] of SERVICES.entries()) {
          statuses[service] = order[(place + round) % order.length] ?? "operational";
        }
        if (round === 1) clients[1] = await connect({ mode: "legacy" });
        overlap = rendezvous(SERVICES.length);
        // In the last round, one client makes all the calls.
        const clientAt = (place: number): Client =>
          clients[round < order.length - 1 ? place : 0] as Client;
        const results = await Promise.all(
          SERVICES.map((service, place) => askStatus(clientAt(place), service)),
        );
        for (const [place, service] of SERVICES.entries()) {
          const { text, isError } = results[place] as Result;
          if (!isError && text.toLowerCase().includes(statuses[service])) continue;
          throw new CheckFailure({
            expected: `The result for ${service} says ${statuses[service]}, as its page does now.`,
            happened: `It was ${isError ? "the error " : ""}${show(text)}.`,
            file: FILE,
            advice:
              "The three services were asked for at once. Does each call fetch its own page, and each request get a new McpServer?",
          });
        }
      }
    }),
};

export const reportsFailure: Check = {
  id: "reports-failure",
  title: "a status page that fails gives an error result, and none of its body",
  hints: [
    "fetch resolves on HTTP 500 too. How does an MCP client tell a failure from an answer?",
    "Unless response.ok, return fixed words with isError: true.",
  ],
  run: (world) =>
    withStatusServer(world, async (connect) => {
      const { statusPage } = world;
      const client = await connect();
      // A good answer first, which a server might fall back on.
      await askStatus(client, "api");
      const fetched = statusPage.requests.length;
      statusPage.faults.add("status-500");
      const failWith = (stale: typeof statusPage.staleStatus): Promise<Result> => {
        statusPage.staleStatus = stale;
        return skippingBackoff(world, () => askStatus(client, "api"));
      };
      const [first, second] = [await failWith("degraded"), await failWith("outage")];
      // A proxy's error page is no JSON, and JSON.parse quotes the start of what it cannot read.
      const plainText = `e${world.random.hex(7)}`;
      world.handlers.unshift(
        http.get(STATUS_PAGES, () => new Response(plainText, { status: 500 })),
      );
      const third = await failWith("outage");
      const { whole } = third.whole.includes(plainText) ? third : first;
      // A word may be the server's own, unless it changes with the page's.
      const tellsStatus =
        whole.includes("degraded") &&
        !second.whole.includes("degraded") &&
        second.whole.includes("outage");
      const problem = [
        statusPage.requests.length === fetched && "The page was not fetched.",
        whole.includes(statusPage.errorMessage) && "It held the failed page's message.",
        whole.includes(plainText) && "It held the failed page's body, which was plain text.",
        tellsStatus && "It held the failed page's status.",
        !(first.isError && second.isError && third.isError) && "isError was not set.",
      ].find(Boolean);
      if (!problem) return;
      throw new CheckFailure({
        expected: "When the page answers 500, the result has isError, and words of your own.",
        happened: `${problem} The result was ${show(whole)}.`,
        file: FILE,
      });
    }),
};

/** A site can point its own name at 127.0.0.1, and then a browser's Origin and Host agree. */
async function expectRebindingRefused({ origin, port }: URL): Promise<void> {
  const host = `shop.example:${port}`;
  const head = `POST /mcp HTTP/1.1\r\nHost: ${host}\r\nOrigin: http://${host}\r\n`;
  const socket = await openSocket(origin, `${head}Content-Length: 0\r\n\r\n`);
  const [answer] = await Promise.race([once(socket, "data"), once(socket, "close")]);
  const status = String(answer).split(" ")[1];
  if (status === "403") return;
  throw new CheckFailure({
    expected: `A request with Origin: http://${host} gets HTTP 403, even with Host: ${host}.`,
    happened: `It got ${status ?? "no response"}.`,
    file: FILE,
    advice:
      "Any site can point its own name at 127.0.0.1. Allow only local origins, whatever Host says.",
  });
}

export const checksOrigin: Check = {
  id: "checks-origin",
  title: "a request from another site's page is refused",
  hints: [
    "A browser says in the Origin header which page sent a request.",
    "Call the function that localhostOriginValidation() gives, and handle the request only if it returns true.",
  ],
  run: (world) =>
    withStatusServer(world, async (connect, url) => {
      const client = await connect();
      const params = { name: TOOL, arguments: { service: "api" } };
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
      for (const [method, origin] of FOREIGN_REQUESTS) {
        const response = await fetch(url, {
          method,
          headers: {
            origin,
            "content-type": "application/json",
            accept: "application/json, text/event-stream",
          },
          body: method === "POST" ? body : undefined,
        });
        await response.body?.cancel();
        if (response.status === 403) continue;
        throw new CheckFailure({
          expected: `${method === "OPTIONS" ? "An" : "A"} ${method} request with Origin: ${origin} gets HTTP 403.`,
          happened: `It got ${response.status}.`,
          file: FILE,
          advice:
            "Check the Origin before anything else, and compare its whole host name. localhostOriginValidation() does that.",
        });
      }
      await expectRebindingRefused(url);
      // By the end of a later call, a refused one that ran would have fetched its page.
      await askStatus(client, "webhooks");
      if (!world.statusPage.requests.includes("api")) return;
      throw new CheckFailure({
        expected: "A request that gets a 403 runs no tool.",
        happened: "The status page was fetched for one.",
        file: FILE,
        advice: "Does your handler return when the origin's guard gives false?",
      });
    }),
};
