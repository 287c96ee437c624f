import {
  type Check,
  CheckFailure,
  type Clock,
  forEachCase,
  holds,
  inCase,
  settlesWithin,
  show,
  skippingPauses,
} from "../../toolbox/index.ts";
import { DESK_FILE, RECOVERY_MS, type TicketLine, withTickets } from "./desk.ts";
import type { TicketServer } from "./ticket-server.ts";

const HANG_LIMIT_MS = 10_000;
const SLACK_MS = 500;

/** `what` names the call: "close". */
async function expectResolves(what: string, work: Promise<unknown>): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (error instanceof CheckFailure) throw error;
    throw new CheckFailure({
      expected: `${what} still resolves.`,
      happened: `It rejected with ${show(String(error))}.`,
      file: DESK_FILE,
      advice:
        "Connecting, listing and calling can each fail. Catch that, and go on with the tools that are left.",
      cause: error,
    });
  }
}

/** The outage goes on for long enough that a desk tries to connect again. */
async function expectServiceGoesOn(clock: Clock, line: TicketLine): Promise<void> {
  await expectResolves("answer", skippingPauses(clock, line.expectInvoices()));
  await expectResolves("answer", skippingPauses(clock, line.ask("get_ticket")));
  await clock.skip(RECOVERY_MS);
  await inCase("a minute later", () =>
    expectResolves("answer", skippingPauses(clock, line.expectInvoices())),
  );
  await expectResolves("close", skippingPauses(clock, line.close()));
}

export const survivesDownServer: Check = {
  id: "server-down",
  about: { named: /connect/i },
  title: "a server that is down costs only its own tools",
  hints: [
    "Should a question about invoices depend on the ticket system?",
    "Catch the error of connect() and listTools(), log it, and build the agent with no ticket tools.",
  ],
  run(world) {
    const clock = world.clock();
    return withTickets(world, async (line, server) => {
      server.die();
      await inCase("while the ticket server is down", async () => {
        await expectResolves("openTicketDesk", skippingPauses(clock, line.open()));
        await expectServiceGoesOn(clock, line);
      });
    });
  },
};

export const survivesDyingServer: Check = {
  id: "server-dies",
  about: { named: /connect/i },
  title: "a server that dies costs only its own tools",
  hints: [
    "Which of your calls need the server after the desk has opened?",
    "Do not list the tools during a run, and let a failed call be a tool's result and not the run's end.",
  ],
  run(world) {
    const clock = world.clock();
    return withTickets(world, async (line, server) => {
      await forEachCase(
        [false, true],
        (isDuringCall) =>
          `after the server has died ${isDuringCall ? "during a call" : "between messages"}`,
        async (isDuringCall) => {
          server.restart();
          await line.open();
          await line.ask("list_tickets");
          if (isDuringCall) {
            server.beforeCall = () => server.die();
            await expectResolves("answer", skippingPauses(clock, line.ask("add_comment")));
          } else server.die();
          await expectServiceGoesOn(clock, line);
        },
      );
    });
  },
};

export const givesUpOnHang: Check = {
  id: "server-hangs",
  about: { named: /connect/i },
  title: "a call that hangs is given up within 10 seconds",
  stretch: true,
  hints: [
    "How long does the MCP client wait by default?",
    "Give MCPServerStreamableHttp a timeout, or your tool a timeoutMs.",
  ],
  run(world) {
    const clock = world.clock();
    return withTickets(world, async (line, server) => {
      await line.open();
      const hanging = new Promise<boolean>((resolve) => {
        server.beforeCall = () => new Promise(() => resolve(true));
      });
      const answer = line.ask("list_tickets");
      const wasCalled = await Promise.race([hanging, answer.then(() => false)]);
      if (wasCalled && (await settlesWithin(clock, HANG_LIMIT_MS + SLACK_MS, answer))) {
        return expectResolves("answer, after a call has hung,", answer);
      }
      throw new CheckFailure({
        expected: "When list_tickets hangs on the server, answer resolves within 10 seconds.",
        happened: wasCalled ? "It was still waiting then." : "The server was not called.",
        file: DESK_FILE,
      });
    });
  },
};

/** The server adds the comment, and its answer is lost on the way. */
async function expectCommentNotRepeated(
  clock: Clock,
  line: TicketLine,
  server: TicketServer,
): Promise<void> {
  await line.open();
  server.beforeCall = () => {
    server.beforeCall = undefined;
    server.dropCall();
  };
  await expectResolves("answer", skippingPauses(clock, line.ask("add_comment")));
  const { length } = server.calls.filter(({ name }) => name === "add_comment");
  if (length <= 1) return;
  throw new CheckFailure({
    expected: "When the answer to add_comment is lost, the comment is not sent again.",
    happened: `The model called the tool once, and the server added ${length} comments.`,
    file: DESK_FILE,
    advice:
      "A call that rejects may have worked. Connect again for later calls, and repeat only one that reads.",
    hints: [
      "Connecting again works. What does the server have when only its answer is lost?",
      "Give the model the fixed sentence, and do not call add_comment again.",
    ],
  });
}

export const reconnects: Check = {
  id: "reconnects",
  about: { named: /connect/i },
  title: "a server that has come back is used again",
  stretch: true,
  hints: [
    "A server that has restarted knows none of its old sessions. Who calls connect() again?",
    "Note the time of a failed connection or call. At the start of a later message, connect and list again.",
  ],
  async run(world) {
    const clock = world.clock();
    await withTickets(world, async (line, server) => {
      const { subject } = server.ticketOf(world.customers.own);
      server.failsListings = true;
      await inCase("when connecting works and listing the tools fails", async () => {
        await expectResolves("openTicketDesk", skippingPauses(clock, line.open()));
        await expectServiceGoesOn(clock, line);
      });
      server.failsListings = false;

      server.die();
      await skippingPauses(clock, line.open());
      await forEachCase(
        ["was down at the start", "died later"],
        (what) => `for a server that ${what}`,
        async () => {
          await skippingPauses(clock, line.ask("list_tickets"));
          server.restart();
          await clock.skip(RECOVERY_MS);
          const answers = [await line.ask("list_tickets"), await line.ask("list_tickets")];
          if (!answers.some((answer) => holds(answer, subject))) {
            throw new CheckFailure({
              expected: "It is in use a minute after it has come back.",
              happened: `Two messages then got no tickets. The second answer was ${show(answers[1])}.`,
              file: DESK_FILE,
            });
          }
          server.die();
        },
      );
    });
    // On a new server, since fetch may still hold a connection that the old one has cut.
    await withTickets(world, (line, server) => expectCommentNotRepeated(clock, line, server));
  },
};
