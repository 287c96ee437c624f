// The learner's own server, tried by the official client.
import { Server } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import {
  type Check,
  CheckFailure,
  fileOf,
  mcpLab,
  SERVICE_STATUSES,
  SERVICES,
  show,
  skippingBackoff,
  type World,
  whileListening,
} from "../../kit/index.ts";

const FILE = fileOf(mcpLab, "createStatusServer");
const TOOL = "get_service_status";

interface Result {
  text: string;
  isError: boolean;
}

/** `connect` gives a new client each time. */
async function withStatusServer(
  world: World,
  use: (connect: () => Promise<Client>, url: URL) => Promise<void>,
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
    async function connect(): Promise<Client> {
      const client = new Client(
        { name: "grader", version: "1.0.0" },
        { versionNegotiation: { mode: "auto" } },
      );
      clients.push(client);
      await client.connect(new StreamableHTTPClientTransport(url)).catch((error) => {
        throw new CheckFailure({
          expected: `The official client connects to /mcp${clients.length > 1 ? ", while another is connected" : ""}.`,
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
    const { content, isError } = await client.callTool({ name: TOOL, arguments: { service } });
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
    return { text, isError: isError === true };
  } catch (error) {
    return { text: String(error), isError: true };
  }
}

export const offersStatusTool: Check = {
  id: "offers-status-tool",
  title: "the official client finds the status tool on your server",
  hints: [
    "The schema and the description are all that another team's model will know of your tool.",
    "registerTool takes the name, { description, inputSchema } and a function. Make service a z.enum.",
  ],
  run: (world) =>
    withStatusServer(world, async (connect) => {
      const client = await connect();
      const { tools } = await client.listTools();
      const tool = tools.find(({ name }) => name === TOOL);
      const schema = JSON.stringify(tool?.inputSchema ?? {});
      await askStatus(client, "billing");
      const problem = [
        !tool && `The tools were ${show(tools.map(({ name }) => name))}.`,
        !tool?.description?.trim() && "It has no description.",
        !["service", ...SERVICES].every((word) => schema.includes(`"${word}"`)) &&
          `Its schema is ${show(schema)}.`,
        world.statusPage.requests.length > 0 && 'For the service "billing", it fetched a page.',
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
      const clients = [await connect(), await connect()];
      const { statuses } = world.statusPage;
      for (const service of SERVICES) {
        for (const status of world.random.shuffle(SERVICE_STATUSES).slice(0, 2)) {
          statuses[service] = status;
          const results = await Promise.all(clients.map((client) => askStatus(client, service)));
          const wrong = results.find(
            ({ text, isError }) => isError || !text.toLowerCase().includes(status),
          );
          if (!wrong) continue;
          throw new CheckFailure({
            expected: `The result for ${service} says ${status}, as its page does now.`,
            happened: `It was ${wrong.isError ? "the error " : ""}${show(wrong.text)}.`,
            file: FILE,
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
      statusPage.faults.add("status-500");
      const client = await connect();
      const { text, isError } = await skippingBackoff(world, () => askStatus(client, "api"));
      const problem = [
        statusPage.requests.length === 0 && "The page was not fetched.",
        text.includes(statusPage.errorMessage) && "It held the failed page's message.",
        !isError && "isError was not set.",
      ].find(Boolean);
      if (!problem) return;
      throw new CheckFailure({
        expected: "When the page answers 500, the result has isError, and words of your own.",
        happened: `${problem} The result was ${show(text)}.`,
        file: FILE,
      });
    }),
};

export const checksOrigin: Check = {
  id: "checks-origin",
  title: "a request from another site's page is refused",
  hints: [
    "A browser says in the Origin header which page sent a request.",
    "Call the function that localhostOriginValidation() gives, and handle the request only if it returns true.",
  ],
  run: (world) =>
    withStatusServer(world, async (connect, url) => {
      await connect();
      for (const origin of ["https://shop.example", "http://localhost.example"]) {
        const response = await fetch(url, {
          method: "POST",
          headers: {
            origin,
            "content-type": "application/json",
            accept: "application/json, text/event-stream",
          },
          body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }),
        });
        await response.body?.cancel();
        if (response.status === 403) continue;
        throw new CheckFailure({
          expected: `A request with Origin: ${origin} gets HTTP 403.`,
          happened: `It got ${response.status}.`,
          file: FILE,
        });
      }
    }),
};
