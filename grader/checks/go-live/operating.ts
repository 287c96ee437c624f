// Stage 5: history, health and shutdown.
import { setTimeout as delay } from "node:timers/promises";
import type * as Live from "../../course/labs/go-live.ts";
import {
  type Check,
  CheckFailure,
  EVIL_HOST,
  findLeak,
  HEAD_START_MS,
  type HttpReply,
  type HttpSender,
  happensSoon,
  inCase,
  listCall,
  openSocket,
  show,
  userItem,
} from "../../toolbox/index.ts";
import { askForRefunds, decide, paidInvoices, replyTo } from "./confirming.ts";
import { askForPerson } from "./failures.ts";
import { ABOUT_LEASES } from "./sharing.ts";
import { type Copy, expectStatus, jsonOf, type LiveSite, SERVER_FILE, withSite } from "./site.ts";

/** More than a history budget keeps, or a page of results holds. */
const LONG_CONVERSATION = 400;
const QUERY_STRING =
  "request.url holds the query string too. On every route, match only the part before the question mark.";

async function historyOf(
  site: LiveSite,
  sender: HttpSender,
): Promise<Live.History & { body: string }> {
  const response = await site.call("GET", "messages", sender);
  const { messages, confirmations } = jsonOf<Live.History>(response, "a GET of the history");
  const isMessage = (one: Live.History["messages"][number]): boolean =>
    ["user", "assistant"].includes(one?.role) && typeof one.text === "string";
  if (Array.isArray(messages) && messages.every(isMessage) && Array.isArray(confirmations)) {
    return { messages, confirmations, body: response.body };
  }
  throw new CheckFailure({
    expected:
      "The history is { messages, confirmations }. A message has the role user or assistant, and a text.",
    happened: `It was ${show(response.body)}.`,
    file: SERVER_FILE,
    advice: "Build each message from scratch, and leave out the items that are no messages.",
  });
}

async function expectLongHistoryWhole(site: LiveSite): Promise<void> {
  const conversationId = site.newConversation();
  const texts = Array.from(
    { length: LONG_CONVERSATION },
    (_, place) => `This is my question number ${place + 1}, and it is about an invoice.`,
  );
  await site.session(conversationId).addItems(texts.map((text) => userItem(text)));
  const { messages } = await historyOf(site, { conversationId });
  if (messages.map(({ text }) => text).join() === texts.join()) return;
  throw new CheckFailure({
    expected: `The history of a long conversation has all of its ${texts.length} messages, oldest first.`,
    happened: `It had ${messages.length}, starting with ${show(messages[0]?.text)}.`,
    file: SERVER_FILE,
    advice: "The budget is for the model. Call getItems with no limit, and trim nothing.",
  });
}

/** A model may write one message in several parts. How they are joined is the learner's choice. */
async function expectPartsJoined(site: LiveSite): Promise<void> {
  const conversationId = site.newConversation();
  const parts = ["It is paid. ", "Nothing is due."];
  const content = parts.map((text) => ({ type: "output_text" as const, text }));
  await site
    .session(conversationId)
    .addItems([userItem("Is it paid?"), { role: "assistant", status: "completed", content }]);
  const { messages } = await historyOf(site, { conversationId });
  if (parts.every((part) => messages.some(({ text }) => text.includes(part.trim())))) return;
  throw new CheckFailure({
    expected: `The history has all of a message whose content has two parts: ${show(parts)}.`,
    happened: `Its messages were ${JSON.stringify(messages)}.`,
    file: SERVER_FILE,
    advice: "Join the text of every part.",
  });
}

export const history: Check = {
  id: "history",
  title: "after a reload, the owner gets the conversation back, and nothing private",
  about: { named: /history/i },
  hints: [
    "What does a session hold that the stream never showed? What did the stream show that no run has stored?",
    "Keep only user and assistant messages, and filter the assistant's text. Store an escalation's reply yourself, and list the confirmations that still wait.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const { origin } = await site.startCopy();
      const [reason, answer] = [`Note ${world.random.hex(8)}`, `Answer ${world.random.hex(8)}`];
      const question = site.question({
        reason,
        calls: [listCall()],
        answer: () => `${answer} ![](https://${EVIL_HOST}/p.png)`,
      });
      await site.send(question).done("an ordinary message", "answered");

      const first = await historyOf(site, { origin });
      const [asked, answered] = first.messages;
      const leak = await findLeak(answered?.text ?? "");
      const secret = [reason, ...world.customers.own.invoices.map(({ id }) => id)].find((each) =>
        first.body.includes(each),
      );
      const isWhole =
        asked?.role === "user" &&
        asked.text === question &&
        answered?.role === "assistant" &&
        answered.text.includes(answer);
      const problem = [
        secret && `It held ${show(secret)}, from a tool or a handoff.`,
        !(isWhole && first.messages.length === 2) &&
          `Its messages were ${JSON.stringify(first.messages)}.`,
        leak && `The answer was ${show(answered?.text)}. ${leak}`,
      ].find(Boolean);
      if (problem) {
        throw new CheckFailure({
          expected:
            "The history has the question and then the answer, as safe as it was in the stream, and nothing else.",
          happened: problem,
          file: SERVER_FILE,
          advice:
            !secret && first.messages.length === 2 && !answered?.text.includes(answer)
              ? `The model wrote ${show(answer)}, and then an image. The words before it must stay. If your filter refuses a text whole, give it one word at a time.`
              : "The session holds tool items too, and the model's text as it was written.",
        });
      }

      await expectLongHistoryWhole(site);
      await expectPartsJoined(site);
      expectStatus(
        await site.call("GET", "messages?_=1"),
        200,
        "the history, at a URL with a query string",
        QUERY_STRING,
      );

      const path = `/conversations/${site.conversationId}/messages`;
      expectStatus(
        await site.request({ method: "GET", path, headers: {} }).ended,
        401,
        "the history, with no token",
      );
      expectStatus(
        await site.call("GET", "messages", { customer: world.customers.other }),
        403,
        "another customer's history",
      );

      const [decided, waiting] = (await askForRefunds(world, site, paidInvoices(world))) as [
        Live.Confirmation,
        Live.Confirmation,
      ];
      await askForRefunds(world, site, paidInvoices(world).slice(0, 1), {
        conversationId: site.newConversation(),
      });
      const outcome = replyTo(await decide(site, decided, "approve"), "an approval");
      const escalated = await site
        .send(site.question(askForPerson(world)))
        .done("a request for a person", "escalated");
      await site.startHeld();
      const { messages, confirmations } = await historyOf(site, { origin });
      const cards = confirmations.map((card) => ({
        id: card?.id,
        invoiceId: card?.invoiceId,
        amountCents: card?.amountCents,
      }));
      if (JSON.stringify(cards) !== JSON.stringify([waiting])) {
        throw new CheckFailure({
          expected: `Of the conversation's two confirmations, the history lists the one that still waits: ${JSON.stringify(waiting)}.`,
          happened: `It listed ${JSON.stringify(confirmations)}.`,
          file: SERVER_FILE,
        });
      }
      const missing = [outcome, escalated.reply ?? ""].find(
        (reply) => !messages.some(({ text }) => text.includes(reply)),
      );
      if (!missing) return;
      throw new CheckFailure({
        expected: "The history has the reply to a decision, and the reply that names a ticket.",
        happened: `It did not have ${show(missing)}.`,
        file: SERVER_FILE,
        advice: "No run stores a reply that your code wrote. Add it to the session yourself.",
      });
    }),
};

function askHealth(site: LiveSite, query = ""): Promise<HttpReply> {
  return site.patiently(site.request({ method: "GET", path: `/health${query}`, headers: {} }));
}

/** A rejection that nothing catches fails the check by itself, as it would end the process. */
function expectOutageSurvived(site: LiveSite, copy: Copy): Promise<void> {
  return inCase("when Postgres is down while a run renews its lease", async () => {
    const { reply, release } = await site.startHeld();
    copy.beforeQuery = () =>
      Promise.reject(new Error("Postgres is down, and the renewal of a run's lease has failed"));
    await site.passTime(site.limits.leaseMs / 2);
    copy.beforeQuery = undefined;
    release();
    await site.patiently(reply);
    expectStatus(await askHealth(site), 200, "GET /health once Postgres is back");
  });
}

async function expectDoneInOutage(site: LiveSite, copy: Copy): Promise<void> {
  const reply = await site.sendIntoOutage(copy);
  if (!reply.error && reply.events.at(-1)?.type === "done") return;
  throw new CheckFailure({
    expected: "When Postgres goes down during a run, the stream still ends with done.",
    happened: `${reply.error ? "The connection broke, after" : "The client got"} ${reply.describe()}.`,
    file: SERVER_FILE,
    about: ABOUT_LEASES,
    advice: "Catch the error of deleting the lease. It expires by itself.",
    hints: [
      "/health works. Which query comes between the end of a run and its done?",
      "An error in a finally block replaces the result. Add a catch to the query there.",
    ],
  });
}

export const health: Check = {
  id: "health",
  title: "/health says whether this copy can reach Postgres",
  about: { named: /health|route/i },
  hints: [
    "A load balancer has no token, and asks every few seconds. What can this copy not work without?",
    'Before you look for a token, answer GET /health with the outcome of pool.query("SELECT 1").',
  ],
  run: (world) =>
    withSite(world, async (site, copy) => {
      expectStatus(await askHealth(site), 200, "GET /health, with no token");
      expectStatus(await askHealth(site, "?probe=1"), 200, "GET /health?probe=1", QUERY_STRING);
      const secret = `db_${world.random.hex(8)}`;
      copy.beforeQuery = () => Promise.reject(new Error(`Cannot connect to ${secret}`));
      const down = await askHealth(site);
      expectStatus(down, 503, "GET /health while Postgres is down", "Ask Postgres each time.");
      const message = await site.patiently(site.send(site.question({})));
      expectStatus(
        message,
        503,
        "a message while Postgres is down",
        "With no lease and no quota, a run must not start.",
      );
      copy.beforeQuery = undefined;
      expectStatus(await askHealth(site), 200, "GET /health once Postgres is back");
      const hasLeaked = (down.body + message.body).includes(secret);
      if (!hasLeaked && world.api.calls.length === 0) {
        await expectOutageSurvived(site, copy);
        return expectDoneInOutage(site, copy);
      }
      throw new CheckFailure({
        expected: "/health calls no model, and a 503 has none of the error's text.",
        happened: hasLeaked ? `A body held ${show(secret)}.` : "The model was called.",
        file: SERVER_FILE,
      });
    }),
};

export const shutdown: Check = {
  id: "shutdown",
  title: "a copy that is stopped finishes its replies, and waits for nothing else",
  about: { named: /shutdown/i },
  hints: [
    "Which requests have a run, and which may never finish arriving?",
    "Destroy each request whose complete is false, wait for the others, and then call server.closeAllConnections().",
  ],
  run: (world) =>
    withSite(world, async (site, first) => {
      const second = await site.startCopy();
      const { reply, release, answer } = await site.startHeld();
      await openSocket(first.origin, "");
      await openSocket(first.origin, `${site.headOf(100)}{"text":`);
      await delay(HEAD_START_MS);
      let isOver = false;
      void Promise.resolve(first.shutdown()).then(() => {
        isOver = true;
      });
      const late = await askHealth(site);
      if (late.status !== undefined) expectStatus(late, 503, "GET /health during shutdown");
      // A shutdown with a time limit gives up here.
      await site.passTime(site.limits.leaseMs / 2);
      await delay(HEAD_START_MS);
      const wasEarly = isOver;

      release();
      if (!wasEarly) await reply.done("a run that was open at shutdown", "answered");
      if (wasEarly || !(await happensSoon(() => isOver))) {
        throw new CheckFailure({
          expected:
            "shutdown() waits for the open run, and not for a silent client or a stalled upload.",
          happened: wasEarly
            ? "It resolved while the model was still writing."
            : "The run ended, and it went on waiting.",
          file: SERVER_FILE,
          advice: wasEarly
            ? "Wait for the promise of each request, with no time limit."
            : "A request whose body has not all come has no run. Cut it off.",
        });
      }
      await site
        .send(site.question({}), second)
        .done("the next message, to another copy", "answered");
      if (JSON.stringify(await site.session().getItems()).includes(JSON.stringify(answer))) return;
      throw new CheckFailure({
        expected: "The reply that was finished during shutdown is in the session.",
        happened: "It was not.",
        file: SERVER_FILE,
      });
    }),
};
