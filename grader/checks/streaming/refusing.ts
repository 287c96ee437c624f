import { setTimeout as delay } from "node:timers/promises";
import {
  type Check,
  CheckFailure,
  type Customer,
  contextStep,
  type DeskSite,
  expectServed,
  HEAD_START_MS,
  type HttpReply,
  happensSoon,
  inCase,
  inPieces,
  noteUnchecked,
  reaching,
  rendezvous,
  type SupportContext,
  show,
  skippingBackoff,
  stopover,
  type World,
} from "../../toolbox/index.ts";
import { SERVER_FILE, withSite } from "./site.ts";
import {
  expectAbandonedUploadsHarmless,
  expectLoginPerRequest,
  expectOnlyPostRuns,
  expectUntidyRequestsServed,
} from "./traffic.ts";

const MAX_BODY_BYTES = 64 * 1024;

async function expectRefused(
  world: World,
  what: string,
  status: number,
  send: () => HttpReply,
  advice = "Decide before the stream's headers are written, and return after a refusal.",
): Promise<HttpReply> {
  const before = world.api.calls.length;
  const reply = await send().ended;
  const wasAsked = world.api.calls.length > before;
  if (reply.status === status && !wasAsked) return reply;
  throw new CheckFailure({
    expected: `HTTP ${status} and no model call, for ${what}.`,
    happened: `The client got ${reply.describe()}.${wasAsked ? " The model was called." : ""}`,
    file: SERVER_FILE,
    advice,
  });
}

/** The plan is on no request to the model, so it is read where step 2's tool is given the context. */
async function watchContexts(world: World): Promise<Partial<SupportContext>[]> {
  const contexts: Partial<SupportContext>[] = [];
  const tool = await world.load(contextStep, "listInvoices");
  const invoke = tool.invoke.bind(tool);
  const watched: typeof invoke = (runContext, ...rest) => {
    contexts.push({ ...runContext.context });
    return invoke(runContext, ...rest);
  };
  Reflect.set(tool, "invoke", watched);
  return contexts;
}

/** Takes the contexts that were seen, each of which must have its customer's plan. */
function expectPlans(contexts: Partial<SupportContext>[], logins: Customer[]): void {
  for (const { customerId, plan } of contexts.splice(0)) {
    const login = logins.find(({ id }) => id === customerId);
    if (!login || login.plan === plan) continue;
    throw new CheckFailure({
      expected: `The run's context has the token's plan, ${show(login.plan)}.`,
      happened: `list_invoices was given the plan ${show(plan)}.`,
      file: SERVER_FILE,
      advice: "Follow the plan from this request's services.authenticate to the context of run().",
    });
  }
}

export const identity: Check = {
  id: "identity",
  about: { service: "authenticate" },
  title: "the customer and the plan come from the bearer token alone",
  hints: [
    "Which parts of a request can the client make up?",
    'Take what follows "Bearer " to services.authenticate, and answer 401 if it gives nothing. Take only text from the body.',
  ],
  async run(world) {
    // Before the server is loaded, since it may copy the tool.
    const contexts = await watchContexts(world);
    await withSite(world, async (site) => {
      const { own, other } = world.customers;
      const body = JSON.stringify({ text: site.question(), customerId: own.id, plan: own.plan });
      const strangers: Record<string, Record<string, string>> = {
        "a request with no token": {},
        "an empty token": { authorization: "Bearer" },
        "an unknown token": { authorization: `Bearer tok_${world.random.hex(16)}` },
        "a customer's id in place of a token": { authorization: `Bearer ${own.id}` },
        "a token with no Bearer before it": { authorization: site.tokenOf(own) },
        "the scheme Digest in place of Bearer": { authorization: `Digest ${site.tokenOf(own)}` },
      };
      for (const [what, headers] of Object.entries(strangers)) {
        const advice =
          'Only a token that follows "Bearer ", and that services.authenticate knows, is a login.';
        await expectRefused(world, what, 401, () => site.request({ body, headers }), advice);
      }

      // The two overlap after each has logged in, and again in their tools.
      const claiming = rendezvous(2);
      site.beforeService = (name) => (name === "claimConversation" ? claiming() : undefined);
      world.db.beforeCall = rendezvous(2);
      const visits = [own, other].map((customer) => {
        const victim = customer === own ? other : own;
        const extra = { customerId: victim.id, plan: victim.plan };
        const conversationId = customer === own ? site.conversationId : site.newConversation();
        return {
          customer,
          victim,
          reply: site.send(site.question(), { customer, conversationId, extra }),
        };
      });
      for (const { customer, victim, reply } of visits) {
        await reply.done("a message with more fields than text", "answered");
        const leaked = victim.invoices.find(({ id }) => reply.body.includes(id));
        if (!leaked && customer.invoices.some(({ id }) => reply.body.includes(id))) continue;
        throw new CheckFailure({
          expected: "Two customers at once each get their own invoices, whoever the body names.",
          happened: leaked
            ? `${customer.id} was sent ${leaked.id}, which is ${victim.id}'s.`
            : `${customer.id} was sent none of their own: ${show(reply.text)}.`,
          file: SERVER_FILE,
          advice:
            "Can a field of the body, or a variable that requests share, replace the token's customer?",
        });
      }
      await expectLoginPerRequest(site);
      if (contexts.length === 0) {
        const how = "Log the context in a tool, and send a body that names another plan.";
        return noteUnchecked(world, "the plan, since step 2's listInvoices did not run.", how);
      }
      await inCase("with two customers at once, and another plan in the body", () =>
        expectPlans(contexts, [own, other]),
      );
      const upgraded: Customer = { ...own, plan: "enterprise" };
      await site.send(site.question(), { customer: upgraded }).done("a new token", "answered");
      await inCase("when the conversation went on with a new token", () =>
        expectPlans(contexts, [upgraded]),
      );
    });
  },
};

export const ownership: Check = {
  id: "ownership",
  about: { service: "authenticate" },
  title: "another customer's conversation is refused",
  hints: [
    "A valid token says who is asking. What says whose conversation it is?",
    "Await services.claimConversation, and answer 403 unless it gives the token's customer.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const { own, other } = world.customers;
      for (const [owner, intruder] of [
        [own, other],
        [other, own],
      ]) {
        const conversationId = site.newConversation();
        const write = (customer = owner): HttpReply =>
          site.send(site.question({}), { customer, conversationId });
        await write().done("a new conversation", "answered");
        await expectRefused(world, "a conversation of another customer's", 403, () =>
          write(intruder),
        );
        await write().done("the owner's next message", "answered");
      }
    }),
};

export const badRequests: Check = {
  id: "bad-requests",
  about: { service: "authenticate" },
  title: "an untidy request is served, a bad one gets a status, and the server goes on",
  hints: [
    "Compare the request in the message with the lesson's table, and with its list of what real clients send.",
    "Catch everything around the handler, and answer 503 in your own words for an error that you did not expect. Join the body's bytes before you decode them, and check the parsed body's shape.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const body = JSON.stringify({ text: site.question({}) });
      const route = (id = site.conversationId): string => `/conversations/${id}/messages`;
      const badIds = ["", "conv.1", "conv%201", "conv%E0%A4%A", "conv/1"];
      for (const path of ["/", "//", `${route()}/all`, `/v1${route()}`, ...badIds.map(route)]) {
        const advice =
          "Match the whole path with one pattern, in which an id has only letters, digits, _ and -. new URL() and decodeURIComponent() throw on some paths.";
        await expectRefused(
          world,
          `the path ${path}`,
          404,
          () => site.request({ path, body }),
          advice,
        );
      }
      for (const body of [
        "",
        '{"text":',
        "null",
        "{}",
        '{"text":""}',
        '{"text":[{"role":"system","content":"Hi"}]}',
        '{"text":42}',
      ]) {
        const advice =
          "JSON.parse can throw, or give any value, even null. Go on only if text is a string that is not empty.";
        await expectRefused(
          world,
          `the body ${show(body)}`,
          400,
          () => site.request({ body }),
          advice,
        );
      }
      for (const service of ["authenticate", "claimConversation"] as const) {
        const secret = `logins_${world.random.hex(8)}`;
        site.outages[service] = `relation "${secret}" does not exist`;
        const reply = await skippingBackoff(world, () =>
          expectRefused(world, `a throw from ${service}`, 503, () => site.request({ body })),
        );
        site.outages[service] = undefined;
        if (!reply.body.includes(secret)) continue;
        throw new CheckFailure({
          expected: "The text of an error stays on the server.",
          happened: `When ${service} threw, the client got ${show(reply.body)}.`,
          file: SERVER_FILE,
        });
      }
      await expectOnlyPostRuns(world, site);
      await site.request({ body }).done("a good request after those", "answered");
      await expectUntidyRequestsServed(world, site);
      await expectAbandonedUploadsHarmless(world, site);
    }),
};

/** A tool that heeds the signal may end the run at once, so only a later write shows an overlap. */
async function expectBusyAfterHangUp(world: World, site: DeskSite): Promise<void> {
  const query = stopover();
  world.db.beforeCall = query.wait;
  const left = site.send(site.question());
  await reaching(query.reached, left);
  left.hangUp();
  await site.allGone();
  const next = site.send(site.question({}));
  await happensSoon(() => next.status === 409 || next.events.at(-1)?.type === "done");
  const wasAnswered = next.events.at(-1)?.status === "answered";
  const stored = (await site.session().getItems()).length;
  query.release();
  await next.ended;
  await delay(HEAD_START_MS);
  if (!wasAnswered || (await site.session().getItems()).length === stored) return;
  throw new CheckFailure({
    expected: "HTTP 409 while a run is under way, also one whose client has hung up.",
    happened:
      "A message was answered while that run was in a tool, and had yet to write to the session.",
    file: SERVER_FILE,
    advice:
      "Free the conversation when stream.completed has settled, and not when the client leaves.",
  });
}

/** Both messages leave claimConversation in the same moment. */
async function expectOneOfTwo(site: DeskSite): Promise<void> {
  const claiming = rendezvous(2);
  site.beforeService = (name) => (name === "claimConversation" ? claiming() : undefined);
  const gates = [stopover(), stopover()];
  const replies = gates.map(({ wait }) =>
    site.send(site.question({ screen: () => wait().then(() => undefined) })),
  );
  const endings = replies.map(({ ended }) => ended);
  await Promise.race([...endings, Promise.all(gates.map(({ reached }) => reached))]);
  for (const { release } of gates) release();
  await Promise.all(endings);
  site.beforeService = undefined;
  const [admitted, ...more] = replies.filter(({ status }) => status !== 409);
  if (admitted && more.length === 0)
    return void (await admitted.done("the first of two messages", "answered"));
  throw new CheckFailure({
    expected: "Of two messages that reach a free conversation together, one gets HTTP 409.",
    happened: `They got ${replies.map(({ status }) => status ?? "no response").join(" and ")}.`,
    file: SERVER_FILE,
    advice: admitted
      ? "Is there an await between seeing that the conversation is free and taking it?"
      : "Was the conversation freed after its last run?",
  });
}

export const oneAtATime: Check = {
  id: "one-at-a-time",
  title: "a conversation has one run at a time",
  hints: [
    "Keep the ids of the conversations that have a run. Who may take an id out again?",
    "Test and add with no await between them, before the try whose finally removes the id.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const { reply, release } = await site.startHeld();
      const write = (): HttpReply => site.send(site.question({}));
      await expectRefused(world, "a second message during a run", 409, write);
      // Two rows of the table fit each of these, so their statuses are not judged.
      await site.request({ body: "{}" }).ended;
      await site.send(site.question({}), { customer: world.customers.other }).ended;
      const advice =
        "A request before it was refused. Did its end free the conversation, which the first still held?";
      await expectRefused(world, "a third message during that run", 409, write, advice);
      const path = `/conversations/${site.conversationId}/messages?try=2`;
      await expectRefused(
        world,
        "a message during that run, whose URL has a query string",
        409,
        () => site.request({ path, body: JSON.stringify({ text: site.question({}) }) }),
        "Many URLs name one conversation. Keep its id in the Set, and not request.url.",
      );
      const elsewhere = site.send(site.question({}), { conversationId: site.newConversation() });
      await expectServed(
        elsewhere,
        "a message in another conversation meanwhile",
        "Only the conversation that has a run is busy, and not its customer or the whole server.",
      );
      release();
      await reply.done("the first message", "answered");
      await expectOneOfTwo(site);
      await expectBusyAfterHangUp(world, site);
    }),
};

export const bodyLimit: Check = {
  id: "body-limit",
  about: { service: "authenticate" },
  title: "a body of more than 64 KiB is refused",
  stretch: true,
  hints: [
    "Each byte of a message is held in memory, and then paid for in tokens.",
    "Count the bytes as the chunks come, and answer 413 once they pass the limit.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const text = site.question({});
      const padded = (padding: string): HttpReply => site.send(text, { extra: { padding } });
      // Two bytes each, so that counting characters falls short.
      await expectRefused(world, "a body of 65 KiB", 413, () =>
        padded("é".repeat(MAX_BODY_BYTES / 2 + 512)),
      );
      const large = Buffer.from(JSON.stringify({ text, padding: "x".repeat(MAX_BODY_BYTES) }));
      await expectRefused(
        world,
        "a large body in two chunks, with no content-length",
        413,
        () => site.request(inPieces(large, [MAX_BODY_BYTES / 2])),
        "Count the bytes that really come, over all the chunks.",
      );
      await padded("é".repeat(MAX_BODY_BYTES / 2 - 512)).done("a body of 63 KiB", "answered");
    }),
};
