import { setTimeout as delay } from "node:timers/promises";
import { streamingLab } from "../../course/labs/streaming.ts";
import {
  type Check,
  CheckFailure,
  Desk,
  type DeskSite,
  deskCalls,
  HEAD_START_MS,
  type HttpReply,
  happensSoon,
  hold,
  inCase,
  listCall,
  type ModelCall,
  type ModelRequest,
  ORDINARY_MESSAGES,
  openSocket,
  reaching,
  show,
  skippingBackoff,
  stopover,
  type Turn,
} from "../../toolbox/index.ts";
import { DESK_FILE, SERVER_FILE, withSite } from "./site.ts";
import { expectWholeAfter } from "./whole-session.ts";

export const keepsTurnCap: Check = {
  id: "keeps-turn-cap",
  title: "maxTurns is still obeyed",
  hints: [
    "A streamed run takes the same options as any other. Where does its error come out?",
    "Pass maxTurns on, and turn a MaxTurnsExceededError from the loop into the status escalated.",
  ],
  async run(world) {
    const desk = await Desk.open(world, streamingLab);
    const { result } = await desk.send(ORDINARY_MESSAGES.Billing, { maxTurns: 2 });
    if (result.status === "escalated") return;
    throw new CheckFailure({
      expected: "With maxTurns: 2, a message that needs three turns is escalated.",
      happened: `It was ${result.status}.`,
      file: DESK_FILE,
    });
  },
};

export const failureIsAnEvent: Check = {
  id: "failure-is-an-event",
  title: "a failure after the first byte is an event, and not a broken stream",
  hints: [
    "The status 200 has gone out already. How else can the client learn of a failure?",
    "Catch around the whole loop, give a status and a fixed reply as in step 8, and send them as done.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const secret = `shard_${world.random.hex(8)}`;
      const models: [
        string,
        string,
        (request: ModelRequest) => Turn | Promise<Turn | undefined>,
      ][] = [
        [
          "a model's stream that breaks off",
          "unavailable",
          () => ({ say: "Your last invoice was paid in June.", cutAfter: 2, unchecked: true }),
        ],
        [
          "an error from the provider",
          "unavailable",
          () => ({ error: { status: 403, message: `No access to ${secret}` } }),
        ],
        [
          "a model that never stops calling tools",
          "escalated",
          (request) => world.model.call(request, listCall()),
        ],
      ];
      const expectEnding = async (
        what: string,
        status: string,
        text: string,
        conversationId: string,
      ): Promise<string> => {
        const reply = site.send(text, { conversationId });
        await skippingBackoff(world, () => reply.ended);
        // The session may be opened before the first byte, when a status is still possible.
        if (!site.outages.openSession || reply.status !== 503) await reply.done(what, status);
        if (!reply.body.includes(secret)) return text;
        throw new CheckFailure({
          expected: "The text of an error stays on the server.",
          happened: `After ${what}, the stream held ${show(secret)}. The client got ${reply.describe()}.`,
          file: DESK_FILE,
        });
      };

      for (const [what, status, turn] of models) {
        await expectWholeAfter(world, site, what, (conversationId) =>
          expectEnding(what, status, site.questionAnsweredBy(turn), conversationId),
        );
      }
      const outage = `Cannot reach ${secret}`;
      for (const method of ["getItems", "addItems", "openSession"] as const) {
        const what = `a throw from ${method}`;
        await expectWholeAfter(world, site, what, async (conversationId) => {
          const session = site.session(conversationId);
          if (method === "openSession") site.outages.openSession = outage;
          else session[method] = (): Promise<never> => Promise.reject(new Error(outage));
          const text = await expectEnding(what, "unavailable", site.question({}), conversationId);
          site.outages.openSession = undefined;
          Reflect.deleteProperty(session, method);
          return text;
        });
      }
    }),
};

async function expectAborted(
  request: ModelRequest,
  advice: string,
  hints?: Check["hints"],
): Promise<void> {
  if (await happensSoon(() => request.signal.aborted)) return;
  throw new CheckFailure({
    expected: `When the client hangs up, the ${request.call.isClassifier ? "classifier's" : "model"} request in flight is aborted.`,
    happened: "It stayed open, so the model would write on for nobody.",
    file: request.call.isClassifier ? DESK_FILE : SERVER_FILE,
    advice,
    hints,
    mark: { call: request.call, note: "the client hung up here" },
  });
}

// Once a hang-up has stopped an answer, the check's own hints are about what already works.
const CLASSIFIER_HINTS: Check["hints"] = [
  "The desk's own run stops, so its signal works. The classifier has a run of its own. How would that run get the signal?",
  "Put the signal in the run's context. In the guardrail, pass context.context.signal to the classifier's run().",
];
const AFTER_ABORT_HINTS: Check["hints"] = [
  "The signal reaches a model request that is in flight. What does your code do when the signal is aborted between two requests?",
  "Give every run the same signal, and start no new run or retry once signal.aborted is true.",
];
const EARLY_CLOSE_HINTS: Check["hints"] = [
  "A hang-up during the answer works. What if the client leaves before your listener exists?",
  'Make the AbortController and call response.on("close") first in the handler, before any await.',
];

export const hangUp: Check = {
  id: "hang-up",
  title: "a client that hangs up stops its run",
  hints: [
    "Which event tells you that the client has gone, and how does a run hear of it?",
    'Make an AbortController for each request, abort it in response.on("close"), and pass its signal to the run.',
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const advice = "Does the response's close event abort a signal that reaches run()?";
      await expectWholeAfter(world, site, "a hang-up during the answer", async (conversationId) => {
        const { reply, request, message } = await site.startHeld({ conversationId });
        const bystander = await site.startHeld({ customer: world.customers.other });
        reply.hangUp();
        await expectAborted(request, advice);
        bystander.release();
        await bystander.reply.done("another customer's run during a hang-up", "answered");
        return message;
      });

      const screening = hold();
      const screened = site.send(
        site.question({ screen: (request) => screening.wait(request).then(() => undefined) }),
        { conversationId: site.newConversation() },
      );
      const classifier = await reaching(screening.reached, screened);
      screened.hangUp();
      await expectAborted(
        classifier,
        "The classifier's run is a separate one. Is the signal in the context, and does step 4's guardrail pass it to run()?",
        CLASSIFIER_HINTS,
      ).finally(screening.release);

      await expectWholeAfter(world, site, "a hang-up during a tool", async (conversationId) => {
        const query = stopover();
        world.db.beforeCall = query.wait;
        const message = site.question();
        const reply = site.send(message, { conversationId });
        await reaching(query.reached, reply);
        reply.hangUp();
        await site.allGone();
        const before = world.api.calls.length;
        query.release();
        await delay(HEAD_START_MS);
        const [call] = deskCalls(world.api.calls.slice(before));
        if (!call) return message;
        throw new CheckFailure({
          expected: "After a hang-up during a tool, the model is not called again.",
          happened: "It was called with the tool's result.",
          file: DESK_FILE,
          advice:
            "A hang-up does abort a model request. Does anything call the model again afterwards, such as a retry?",
          hints: AFTER_ABORT_HINTS,
          mark: { call, note: "the client had gone" },
        });
      });

      for (const service of ["authenticate", "claimConversation"]) {
        const what = `a hang-up during ${service}`;
        let asked: ModelCall | undefined;
        await expectWholeAfter(world, site, what, async (conversationId) => {
          const lookup = stopover();
          site.beforeService = (name) => (name === service ? lookup.wait() : undefined);
          const message = site.question({
            act({ call }) {
              asked ??= call;
              return undefined;
            },
          });
          const reply = site.send(message, { conversationId });
          // A server may remember a login or an owner, and then there is no wait to leave in.
          const isWaiting = await Promise.race([lookup.reached.then(() => true), reply.ended]);
          site.beforeService = undefined;
          if (isWaiting !== true) asked = undefined;
          reply.hangUp();
          await site.allGone();
          lookup.release();
          await delay(HEAD_START_MS);
          return message;
        });
        if (!asked) continue;
        throw new CheckFailure({
          expected: `After ${what}, the message is not sent to the desk's model.`,
          happened: "It was, and the run went on for nobody.",
          file: SERVER_FILE,
          advice:
            "The response emits close only once. Do you listen for it before the handler's first await?",
          hints: EARLY_CLOSE_HINTS,
          mark: { call: asked, note: "the client had gone" },
        });
      }
    }),
};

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
  },
};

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
