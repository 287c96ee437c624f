// Stage 5: a server that is stopped.
import { setTimeout as delay } from "node:timers/promises";
import {
  type Check,
  CheckFailure,
  type Clock,
  type DeskSite,
  HEAD_START_MS,
  type HttpReply,
  happensSoon,
  inCase,
  openSocket,
  reaching,
  stallClients,
  stopover,
} from "../../toolbox/index.ts";
import { SERVER_FILE, withSite } from "./site.ts";

export const shutdown: Check = {
  id: "shutdown",
  title: "shutdown lets open runs finish, and takes no new ones",
  hints: [
    "The database is closed the moment shutdown resolves. What could still be using it?",
    "Keep each request's promise in a Set. Call server.close(), and wait both for it and for those promises.",
    "After an abort the loop ends before the run does, so handleSupportMessage must await stream.completed.",
  ],
  async run(world) {
    await withSite(world, async (site) => {
      const first = await site.startHeld();
      const last = await site.startHeld({
        conversationId: site.newConversation(),
        keepAlive: true,
      });
      // This message comes before shutdown() and is admitted after it, so it may be refused or served.
      const [claim, gate] = [stopover(), stopover()];
      site.beforeService = (name) => (name === "claimConversation" ? claim.wait() : undefined);
      const entering = site.send(
        site.questionAnsweredBy(() => gate.wait().then(() => undefined)),
        { conversationId: site.newConversation() },
      );
      await reaching(claim.reached, entering);
      const stopping = startShutdown(site);
      claim.release();
      const isServed = await Promise.race([
        gate.reached.then(() => true),
        entering.ended.then(() => false),
      ]);
      await delay(HEAD_START_MS);
      await inCase("while the model was in the middle of an answer", () =>
        expectStillWaiting(stopping),
      );

      last.release();
      await last.reply.done("a run that was open at shutdown", "answered");
      await delay(HEAD_START_MS);
      await inCase("while the older of two runs was still open", () =>
        expectStillWaiting(stopping),
      );
      // One of these goes out on the connection that was kept alive, and the other on a new one.
      const sendLate = (): Promise<HttpReply> =>
        site.send(site.question({}), { conversationId: site.newConversation() }).ended;
      for (const late of await Promise.all([sendLate(), sendLate()])) {
        if (late.status === undefined || late.status === 503) continue;
        throw new CheckFailure({
          expected: "During shutdown, a new message gets a refused connection or a 503.",
          happened: `The client got ${late.describe()}.`,
          file: SERVER_FILE,
          advice:
            "Refuse messages first, and wait for the runs afterwards. After server.close(), a connection that was kept alive can still bring one.",
        });
      }

      first.release();
      await first.reply.done("a run that was open at shutdown", "answered");
      if (isServed) {
        await delay(HEAD_START_MS);
        await inCase("while a message that it had let in meanwhile was being answered", () =>
          expectStillWaiting(stopping),
        );
        gate.release();
        await entering.done("a message that was let in during shutdown", "answered");
      }
      // The client's idle connections are no concern of shutdown's.
      site.desk.server.closeIdleConnections();
      site.dropSpareConnections();
      await expectShutDown(site, stopping);
    });

    await withSite(world, async (site) => {
      const query = stopover();
      world.db.beforeCall = query.wait;
      const reply = site.send(site.question());
      await reaching(query.reached, reply);
      reply.hangUp();
      await site.allGone();
      const stopping = startShutdown(site);
      site.dropSpareConnections();
      await delay(HEAD_START_MS);
      // A tool that heeds the signal may have given up its query, and then the run is rightly over.
      const wasOver = stopping.isOver;
      const stored = (await site.session().getItems()).length;
      query.release();
      await expectShutDown(site, stopping);
      await delay(HEAD_START_MS);
      if ((await site.session().getItems()).length > stored) {
        await inCase("while a run whose client had hung up had yet to write to its session", () =>
          expectStillWaiting({ isOver: wasOver }),
        );
      }
    });

    const clock = world.clock();
    await withSite(world, (site) => expectSlowClientFinished(site, clock));
  },
};

/** Longer than the time limits that people put on a shutdown. */
const LONG_RUN_MS = 120_000;

/** A long run ends during shutdown, while its last events still wait in the server. */
async function expectSlowClientFinished(site: DeskSite, clock: Clock): Promise<void> {
  const { reply, request, release } = await site.startHeld();
  const stopping = startShutdown(site);
  await clock.skip(LONG_RUN_MS);
  // A desk may have a time limit of its own, and then its run is rightly over.
  const wasEarly = stopping.isOver && !request.signal.aborted;
  const wasCutOff = [...site.connections].some(([{ destroyed }, isUsed]) => isUsed && destroyed);
  const resume = stallClients(site);
  release();
  if (!wasCutOff) await site.replyStored();
  resume();
  const hasDone = (await reply.ended).events.at(-1)?.type === "done";
  if (hasDone && !wasEarly) return expectShutDown(site, stopping);
  if (wasEarly || wasCutOff) {
    throw new CheckFailure({
      expected: "shutdown() lets an open run finish, even one that takes two more minutes.",
      happened: `It ${wasCutOff ? "closed the connection" : "resolved"} while the model was still writing.`,
      file: SERVER_FILE,
      about: { named: /shutdown|graceful/i },
      advice: "Give shutdown no time limit. Its caller decides how long to wait.",
      hints: [
        "A short run finishes. What does your shutdown do when a run takes longer?",
        "Remove the timer, and wait for the promise of every request.",
      ],
    });
  }
  throw new CheckFailure({
    expected: "A run that was open at shutdown sends done, also to a client that reads slowly.",
    happened: `The connection was closed after ${reply.describe()}.`,
    file: SERVER_FILE,
    about: { named: /shutdown|graceful/i },
    advice:
      "closeAllConnections() drops bytes that have not been sent. Does shutdown wait for finished(response) too?",
    hints: [
      "The run was over, and its last bytes were still in the server. What does shutdown wait for?",
      "Let each request's promise also wait for finished(response), from node:stream/promises.",
    ],
  });
}

export const stalledUpload: Check = {
  id: "stalled-upload",
  title: "shutdown does not wait for a request that never finishes arriving",
  stretch: true,
  hints: [
    "A request whose body has not all come has no run. Why wait for it?",
    "In shutdown, destroy each request whose complete is false. After the runs, call server.closeAllConnections().",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      await openSocket(site.origin, "");
      await openSocket(site.origin, `${site.headOf(100)}{"text":`);
      await happensSoon(() => [...site.connections.values()].includes(true));
      const stopping = startShutdown(site);
      await inCase("with one client silent, and one in the middle of its body", () =>
        expectShutDown(site, stopping),
      );
    }),
};

interface Stopping {
  isOver: boolean;
}

function startShutdown({ desk }: DeskSite): Stopping {
  const stopping = { isOver: false };
  void Promise.resolve(desk.shutdown()).then(() => Object.assign(stopping, { isOver: true }));
  return stopping;
}

function expectStillWaiting({ isOver }: Stopping): void {
  if (!isOver) return;
  throw new CheckFailure({
    expected: "shutdown() resolves only when every run is over.",
    happened: "It had resolved already.",
    file: SERVER_FILE,
    advice:
      "server.close() waits for connections, and not for runs. A run is over when stream.completed settles.",
  });
}

async function expectShutDown({ desk }: DeskSite, stopping: Stopping): Promise<void> {
  if (await happensSoon(() => stopping.isOver && !desk.server.listening)) return;
  throw new CheckFailure({
    expected: "Once the last run is over, shutdown() resolves and the server no longer listens.",
    happened: stopping.isOver ? "The server was still listening." : "It went on waiting.",
    file: SERVER_FILE,
    advice:
      "Is every request taken off your list, however it ends? server.closeAllConnections() ends the connections that are left.",
  });
}
