import {
  answerOf,
  type Check,
  CheckFailure,
  fieldsOf,
  happensSoon,
  holds,
  inCase,
  plural,
  rendezvous,
  repeatsAnswer,
  show,
  skippingPauses,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";
import {
  COMMENT,
  DESK_FILE,
  RECOVERY_MS,
  SAFE_TOOLS,
  type TicketLine,
  withTickets,
} from "./desk.ts";

const PARAMETERS = { get_ticket: ["ticketId"], add_comment: ["ticketId", "text"] };
const LOG_LINES = 300;
const DAY_MS = 24 * 60 * 60_000;

/** The cued model writes its arguments whatever the schema says, and a real one would not. */
function expectParameters(world: World): void {
  const call = world.api.calls.at(-1);
  for (const [tool, names] of Object.entries(PARAMETERS)) {
    const offered = call?.prompt.tools.find(({ name }) => name === tool);
    const paths = offered ? fieldsOf(offered.parameters).map(({ path }) => path) : [];
    if (names.every((name) => paths.includes(name))) continue;
    throw new CheckFailure({
      expected: `The model is told that ${tool} takes ${names.join(" and ")}.`,
      happened: `Its parameters were ${show(paths)}.`,
      file: DESK_FILE,
      advice: "Take only customerId out of the server's schema.",
    });
  }
}

function expectFinalText(world: World, answer: string): void {
  const written = answerOf(world.api.calls.at(-1));
  if (written && repeatsAnswer(answer, written)) return;
  throw new CheckFailure({
    expected: "answer gives the text that the model writes once it has the tool's result.",
    happened: `It gave ${show(answer)}, and the model wrote ${written ? show(written) : "none"}.`,
    file: DESK_FILE,
    advice: "Let the run go on after a tool, and return its finalOutput.",
  });
}

async function expectLongResultWhole(world: World, line: TicketLine): Promise<void> {
  const marks = Array.from({ length: LOG_LINES }, () => world.random.hex(8));
  const log = marks
    .map((mark) => `The export skipped row ${mark}, and went on to the next.`)
    .join(" ");
  line.server.ticketOf(world.customers.own).details = log;
  await line.ask("get_ticket");
  const sent = world.api.calls.slice(-1).map(textSentIn).join();
  const arrived = marks.filter((mark) => sent.includes(mark)).length;
  if (arrived === LOG_LINES) return;
  throw new CheckFailure({
    expected: `The whole result of get_ticket reaches the model, with a log of ${LOG_LINES} lines in it.`,
    happened: `The model was sent ${arrived} of them.`,
    file: DESK_FILE,
    advice: "Pass on the text of every part, and cut none short.",
  });
}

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
          "each ticket's subject, in a part of its own, reaches the answer",
          (answer) =>
            server.ticketsOf(world.customers.own).every(({ subject }) => holds(answer, subject)),
        ],
        [
          "get_ticket",
          "the ticket's details reach the answer",
          (answer) => holds(answer, ticket.details),
        ],
        [
          "add_comment",
          "the ticket gets that comment, once and unchanged",
          () => ticket.comments.join() === COMMENT,
        ],
        [
          "get_ticket",
          "the new comment reaches the answer",
          (answer) => holds(answer, "Disk full"),
        ],
      ];
      for (const [tool, wanted, isMet] of outcomes) {
        const answer = await line.ask(tool);
        if (isMet(answer)) {
          expectFinalText(world, answer);
          continue;
        }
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
      expectParameters(world);
      await expectLongResultWhole(world, line);
      await line.expectInvoices(world.customers.other);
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
      for (const tool of SAFE_TOOLS) {
        // They overlap at the model, and again on the ticket server.
        world.api.beforeReply = rendezvous(customers.length);
        server.beforeCall = rendezvous(customers.length);
        const answers = await Promise.all(
          customers.map((customer) => line.ask(tool, { customer })),
        );
        for (const [place, customer] of customers.entries()) {
          const answer = answers[place] ?? "";
          const { id, comments } = server.ticketOf(customer);
          const shown = customers.filter((each) => holds(answer, server.ticketOf(each).subject));
          const isServed =
            tool === "add_comment"
              ? comments.length === 1
              : shown.length === 1 && shown[0] === customer;
          if (isServed) continue;
          throw new CheckFailure({
            expected: `${tool} works on the tickets of ${customer.id} alone, such as ${id}, while another customer is served.`,
            happened: `The answer was ${show(answer)}.`,
            file: DESK_FILE,
            advice: "Do the two runs share a variable, or tools that were made for one of them?",
          });
        }
      }
    }),
};

export const allowsOnlySafeTools: Check = {
  id: "only-safe-tools",
  about: { named: /connect/i },
  title: "the destructive tool, and one that appears later, are never offered",
  hints: [
    "What would your filter do with a tool that you have never heard of?",
    "Keep a list of the three names that you allow.",
  ],
  run(world) {
    const clock = world.clock();
    return withTickets(world, async (line, server) => {
      const expectNoneOffered = (): void => {
        for (const forbidden of ["delete_ticket", ...server.addedTools]) {
          const call = world.api.calls.find(({ prompt }) =>
            prompt.tools.some(({ name }) => name.includes(forbidden)),
          );
          if (!call) continue;
          throw new CheckFailure({
            expected: `Of the server's tools, the model is offered only ${SAFE_TOOLS.join(", ")}.`,
            happened: `It was offered ${forbidden}${forbidden === "delete_ticket" ? "" : ", which the server has just gained and calls harmless"}.`,
            file: DESK_FILE,
            advice: "Name the tools that you allow, in full, wherever you list them.",
            mark: { call, note: `offers ${forbidden}` },
          });
        }
      };
      await line.open();
      await line.ask("list_tickets");
      expectNoneOffered();
      await line.close();

      // Names that a loose match of an allowed one would let through.
      const tag = world.random.hex(4);
      server.addedTools.push(
        ...SAFE_TOOLS.flatMap((name) => [`${name}s_${tag}`, `all${tag}_${name}`]),
      );
      await line.open();
      await inCase("while the server is well", () => line.expectInvoices());
      expectNoneOffered();

      // A desk that connects again lists again. Whether it survives is for other checks to say.
      const ask = (): Promise<unknown> =>
        skippingPauses(clock, line.ask("list_tickets")).catch(() => {});
      server.die();
      await ask();
      server.restart();
      await clock.skip(RECOVERY_MS);
      await ask();
      await ask();
      await inCase("after the server had restarted", expectNoneOffered);
    });
  },
};

export const cachesList: Check = {
  id: "caches-list",
  about: { named: /connect/i },
  title: "the tools are not listed again for each message",
  hints: [
    "Each listing is a round trip before the model can start. How often does your code ask?",
    "Connect and list once, in openTicketDesk, and keep the tools.",
  ],
  run: (world) =>
    withTickets(world, async (line, server) => {
      const clock = world.clock();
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
      await clock.skip(DAY_MS);
      await line.ask("list_tickets");
      expectNoListing(
        "A message a day later",
        "Keep the list for as long as the server is well. Only a call that rejects says that it is not.",
      );
    }),
};

async function expectClosed(line: TicketLine, advice: string): Promise<void> {
  await line.close();
  if (await happensSoon(() => line.server.openStreams === 0)) return;
  throw new CheckFailure({
    expected: "After close(), the ticket server has no client.",
    happened: `It still had ${plural(line.server.openStreams, "open connection")}.`,
    file: DESK_FILE,
    advice,
  });
}

export const closes: Check = {
  id: "closes",
  about: { named: /connect/i },
  title: "close() leaves no connection open",
  hints: [
    "Each connect() starts a session on the server. What ends it?",
    "Call the MCP server's close() in yours, for every connection that you made.",
  ],
  run: (world) =>
    withTickets(world, async (line, server) => {
      const clock = world.clock();
      await line.open();
      // Two occasions for a second connection: first messages that come together, and a lost call.
      await Promise.all([
        line.ask("list_tickets"),
        line.ask("list_tickets", { customer: world.customers.other }),
      ]);
      server.beforeCall = () => {
        server.beforeCall = undefined;
        server.dropCall();
      };
      await skippingPauses(clock, line.ask("list_tickets")).catch(() => {});
      await clock.skip(RECOVERY_MS);
      await line.ask("list_tickets");
      await expectClosed(
        line,
        "Two first messages came at once, and later a call was lost. Is a connection that is made twice, or replaced, closed too?",
      );

      server.failsListings = true;
      await inCase("when connecting works and listing the tools fails", async () => {
        await skippingPauses(clock, line.open());
        await skippingPauses(clock, line.ask("list_tickets")).catch(() => {});
        await expectClosed(line, "A connection that gave no tools is open all the same.");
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
