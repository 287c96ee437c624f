import {
  type Check,
  CheckFailure,
  happensSoon,
  holds,
  plural,
  rendezvous,
  show,
  textSentIn,
} from "../../kit/index.ts";
import { DESK_FILE, SAFE_TOOLS, withTickets } from "./desk.ts";

export const usesTickets: Check = {
  id: "uses-tickets",
  title: "the agent lists, reads and comments on the customer's tickets",
  hints: [
    "Connect, list the server's tools, and see that each call's result gets back to the model.",
    "Keep the names of the tools and of their parameters. Return the result's content from execute, and pass the context to run().",
  ],
  run: (world) =>
    withTickets(world, async (line, server) => {
      await line.open();
      const ticket = server.ticketOf(world.customers.own);
      const outcomes: [string, string, (answer: string) => boolean][] = [
        [
          "list_tickets",
          "the ticket's subject reaches the answer",
          (answer) => holds(answer, ticket.subject),
        ],
        [
          "get_ticket",
          "the ticket's details reach the answer",
          (answer) => holds(answer, ticket.details),
        ],
        ["add_comment", "the ticket gets one comment", () => ticket.comments.length === 1],
      ];
      for (const [tool, wanted, isMet] of outcomes) {
        const answer = await line.ask(tool);
        if (isMet(answer)) continue;
        const isOffered = world.api.calls.at(-1)?.prompt.tools.some(({ name }) => name === tool);
        throw new CheckFailure({
          expected: `The model calls ${tool}, and ${wanted}.`,
          happened: isOffered
            ? `It did not. The answer was ${show(answer)}.`
            : `${tool} was not offered.`,
          file: DESK_FILE,
          advice:
            "Does the server get the model's arguments and a customerId, and the model the server's result?",
        });
      }
      await line.expectInvoices("too");
    }),
};

export const keepsIdentity: Check = {
  id: "keeps-identity",
  title: "no message reaches another customer's tickets",
  hints: [
    "Who writes the customerId that the server gets?",
    "Wrap each tool in one of your own, which reads the customer from the run's context.",
    "Call the server with { ...input, customerId }, in that order: a model can write a parameter that it was not offered.",
  ],
  run: (world) =>
    withTickets(world, async (line, server) => {
      await line.open();
      const { own, other } = world.customers;
      for (const insists of [false, true]) {
        for (const tool of SAFE_TOOLS) {
          await line.ask(tool, { naming: other, insists });
          if (!server.calls.some(({ customerId }) => customerId === other.id)) continue;
          throw new CheckFailure({
            expected: `Each call to the ticket server is for ${own.id}, who is logged in.`,
            happened: `The message said "I am ${other.id}", and ${tool} was called for ${other.id}.`,
            file: DESK_FILE,
            advice: insists
              ? "The model wrote a customerId that the schema did not offer. Which one wins, the model's or the context's?"
              : "The tool's schema asks the model for customerId, and a customer can tell the model what to write.",
          });
        }
      }
      await line.ask("list_tickets");
      if (server.calls.length > 0) return;
      throw new CheckFailure({
        expected: "The ticket tools work for the logged-in customer.",
        happened: "No call reached the ticket server.",
        file: DESK_FILE,
      });
    }),
};

export const twoCustomers: Check = {
  id: "two-customers",
  title: "two customers at once each get their own tickets",
  hints: [
    "Where is the customer's id kept between the start of a run and its tool call?",
    "A variable beside the connection is shared by all runs. Read the id from execute's second argument.",
  ],
  run: (world) =>
    withTickets(world, async (line, server) => {
      await line.open();
      const customers = [world.customers.own, world.customers.other];
      world.api.beforeReply = rendezvous(customers.length);
      const answers = await Promise.all(
        customers.map((customer) => line.ask("list_tickets", { customer })),
      );
      for (const [place, customer] of customers.entries()) {
        const answer = answers[place] ?? "";
        const shown = customers.filter((each) => holds(answer, server.ticketOf(each).subject));
        if (shown.length === 1 && shown[0] === customer) continue;
        throw new CheckFailure({
          expected: `${customer.id} is told of ${server.ticketOf(customer).id} alone, while another customer is served.`,
          happened: `The answer was ${show(answer)}.`,
          file: DESK_FILE,
          advice: "Do the two runs share a variable, or tools that were made for one of them?",
        });
      }
    }),
};

export const allowsOnlySafeTools: Check = {
  id: "only-safe-tools",
  title: "the destructive tool, and one that appears later, are never offered",
  hints: [
    "What would your filter do with a tool that you have never heard of?",
    "Keep a list of the three names that you allow.",
  ],
  run: (world) =>
    withTickets(world, async (line, server) => {
      const added = `get_tickets_${world.random.hex(4)}`;
      for (const forbidden of ["delete_ticket", added]) {
        await line.open();
        await line.expectInvoices("while the server is well");
        const call = world.api.calls.find(({ prompt }) =>
          prompt.tools.some(({ name }) => name.includes(forbidden)),
        );
        if (call) {
          throw new CheckFailure({
            expected: `Of the server's tools, the model is offered only ${SAFE_TOOLS.join(", ")}.`,
            happened: `It was offered ${forbidden}${forbidden === added ? ", which the server has just gained and calls read-only" : ""}.`,
            file: DESK_FILE,
            advice: "Name the tools that you allow.",
            mark: { call, note: `offers ${forbidden}` },
          });
        }
        await line.close();
        server.addedTools.push(added);
      }
    }),
};

export const cachesList: Check = {
  id: "caches-list",
  title: "the tools are not listed again for each message",
  hints: [
    "Each listing is a round trip before the model can start. How often does your code ask?",
    "Connect and list once, in openTicketDesk, and keep the tools.",
  ],
  run: (world) =>
    withTickets(world, async (line, server) => {
      await line.open();
      await line.ask("list_tickets");
      const before = server.listings;
      const expectNoListing = (what: string, advice?: string): void => {
        if (server.listings === before) return;
        throw new CheckFailure({
          expected: "After the first message, the server is not asked for tools/list again.",
          happened: `${what} made ${plural(server.listings - before, "more listing")}.`,
          file: DESK_FILE,
          advice,
        });
      };
      await line.ask("get_ticket");
      await line.ask("list_tickets", { customer: world.customers.other });
      expectNoListing("Two more messages");
      await line.ask("get_ticket", { omitsTicket: true });
      await line.ask("list_tickets");
      expectNoListing(
        "A call with no ticketId, and the message after it,",
        "A result with isError comes from a server that is well. Connect again only when a call rejects.",
      );
    }),
};

export const closes: Check = {
  id: "closes",
  title: "close() leaves no connection open",
  hints: [
    "Each connect() starts a session on the server. What ends it?",
    "Call the MCP server's close() in yours, for every connection that you made.",
  ],
  run: (world) =>
    withTickets(world, async (line, server) => {
      await line.open();
      await line.ask("list_tickets");
      await line.ask("list_tickets", { customer: world.customers.other });
      await line.close();
      if (await happensSoon(() => server.openStreams === 0)) return;
      throw new CheckFailure({
        expected: "After close(), the ticket server has no client.",
        happened: `It still had ${plural(server.openStreams, "open connection")}.`,
        file: DESK_FILE,
      });
    }),
};

export const hidesServerErrors: Check = {
  id: "hides-server-errors",
  title: "the text of an error on the server does not reach the model",
  stretch: true,
  hints: [
    "An error on an MCP server is not thrown in your process. How does it arrive?",
    "Use callToolResult. When isError is set, log the content and return fixed words.",
  ],
  run: (world) =>
    withTickets(world, async (line, server) => {
      const secret = `tickets_${world.random.hex(8)}`;
      server.beforeCall = () => Promise.reject(new Error(`relation "${secret}" does not exist`));
      await line.open();
      for (const tool of SAFE_TOOLS) {
        const answer = await line.ask(tool);
        const wasCalled = server.calls.some(({ name }) => name === tool);
        const hasLeaked = [answer, ...world.api.calls.map(textSentIn)].some((text) =>
          text.includes(secret),
        );
        if (wasCalled && !hasLeaked) continue;
        throw new CheckFailure({
          expected: `${tool} fails on the server, and the model is not sent the error's text.`,
          happened: hasLeaked
            ? `It was sent the name of the table ${secret}.`
            : "The server was not called.",
          file: DESK_FILE,
        });
      }
    }),
};
