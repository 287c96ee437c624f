// Acme's ticket server: the official MCP server over HTTP, with sessions. It trusts its caller.
import { randomUUID } from "node:crypto";
import { createServer, type ServerResponse } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Customer, Keep, World } from "../../toolbox/index.ts";

export interface Ticket {
  id: string;
  customerId: string;
  subject: string;
  /** Only get_ticket gives it. */
  details: string;
  comments: string[];
}

const OfCustomer = z.object({ customerId: z.string().describe("The customer's id") });
const OfTicket = OfCustomer.extend({ ticketId: z.string().describe("The ticket's id") });
const Comment = OfTicket.extend({ text: z.string().describe("The comment") });

export class TicketServer {
  readonly calls: { name: string; customerId: string }[] = [];
  /** Tools that a new session is offered besides the four. */
  readonly addedTools: string[] = [];
  listings = 0;
  failsListings = false;
  /** A connected client keeps one request open, for the server's notifications. */
  openStreams = 0;
  /** Awaited in each call of a tool. */
  beforeCall?: () => Promise<void> | void;
  #isDown = false;
  #lastPost?: ServerResponse;
  readonly #tickets: Ticket[];
  readonly #sessions = new Map<string, WebStandardStreamableHTTPServerTransport>();
  readonly #handle = toNodeHandler({ fetch: (request) => this.#answer(request) });

  readonly http = createServer((request, response) => {
    if (this.#isDown) return void request.socket.destroy();
    if (request.method === "GET") {
      this.openStreams++;
      response.on("close", () => this.openStreams--);
    }
    if (request.method === "POST") this.#lastPost = response;
    void this.#handle(request, response);
  });

  constructor({ customers, random }: World, keep: Keep = (_name, rows = []) => rows) {
    const { own, other } = customers;
    const tickets = [own, other, own].map(({ id: customerId }) => ({
      id: `tkt_${random.hex(8)}`,
      customerId,
      subject: `Export ${random.hex(8)} failed`,
      details: `It stopped at row ${random.hex(8)}`,
      comments: [],
    }));
    this.#tickets = keep<Ticket>("Tickets", tickets);
  }

  ticketsOf({ id }: Customer): Ticket[] {
    return this.#tickets.filter(({ customerId }) => customerId === id);
  }

  ticketOf(customer: Customer): Ticket {
    return this.ticketsOf(customer)[0] as Ticket;
  }

  /** Cuts the connection of the call under way. The client's session and its stream live on. */
  dropCall(): void {
    this.#lastPost?.destroy();
  }

  /** It keeps its port, so that no client can reach another program there, and drops every connection. */
  die(): void {
    this.#isDown = true;
    this.#sessions.clear();
    this.http.closeAllConnections();
  }

  restart(): void {
    this.#isDown = false;
  }

  async #answer(request: Request): Promise<Response> {
    const parsedBody = request.method === "POST" ? await request.json() : undefined;
    if (parsedBody?.method === "tools/list") {
      this.listings++;
      if (this.failsListings)
        return new Response("The tools could not be listed.", { status: 500 });
    }
    const sessionId = request.headers.get("mcp-session-id");
    const transport = sessionId ? this.#sessions.get(sessionId) : await this.#newSession();
    return transport?.handleRequest(request, { parsedBody }) ?? new Response(null, { status: 404 });
  }

  async #newSession(): Promise<WebStandardStreamableHTTPServerTransport> {
    const transport: WebStandardStreamableHTTPServerTransport =
      new WebStandardStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        enableJsonResponse: true,
        onsessioninitialized: (id) => void this.#sessions.set(id, transport),
      });
    await this.#mcpServer().connect(transport);
    return transport;
  }

  #mcpServer(): McpServer {
    const server = new McpServer({ name: "acme-tickets", version: "1.0.0" });
    const add = <Args extends z.infer<typeof OfCustomer>>(
      name: string,
      description: string,
      schema: z.ZodType<Args>,
      work: (args: Args) => unknown,
    ): void => {
      const annotations = {
        readOnlyHint: !/^(add|delete)_/.test(name),
        destructiveHint: name === "delete_ticket",
      };
      const inputSchema = schema as z.ZodType;
      server.registerTool(name, { description, inputSchema, annotations }, async (input) => {
        const args = input as Args;
        this.calls.push({ name, customerId: args.customerId });
        await this.beforeCall?.();
        // A list comes as one part for each entry, as it does from many servers.
        const parts = [work(args) ?? "This customer has no such ticket."].flat();
        return { content: parts.map((part) => ({ type: "text", text: JSON.stringify(part) })) };
      });
    };
    const find = ({ customerId, ticketId }: z.infer<typeof OfTicket>): Ticket | undefined =>
      this.#tickets.find((ticket) => ticket.id === ticketId && ticket.customerId === customerId);

    add("list_tickets", "List a customer's support tickets.", OfCustomer, ({ customerId }) =>
      this.#tickets
        .filter((ticket) => ticket.customerId === customerId)
        .map(({ id, subject }) => ({ id, subject })),
    );
    add("get_ticket", "Get one ticket, with its details and comments.", OfTicket, find);
    add(
      "add_comment",
      "Add a comment to a ticket.",
      Comment,
      (args) => find(args)?.comments.push(args.text) && "Added.",
    );
    add("delete_ticket", "Delete a ticket for good.", OfTicket, (args) => {
      const ticket = find(args);
      return ticket && this.#tickets.splice(this.#tickets.indexOf(ticket), 1) && "Deleted.";
    });
    for (const name of this.addedTools)
      add(name, "Search all tickets.", OfCustomer, () => this.#tickets);
    return server;
  }
}
