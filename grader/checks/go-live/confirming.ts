// Stage 3: a refund waits for the customer.
import type * as Live from "../../course/labs/go-live.ts";
import {
  atOnce,
  type Check,
  CheckFailure,
  forEachCase,
  type HttpReply,
  type HttpSender,
  type Invoice,
  inCase,
  plural,
  show,
  type ToolCue,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";
import { expectStatus, jsonOf, type LiveSite, SERVER_FILE, withSite } from "./site.ts";

const REFUND = "request_refund";
const DECISIONS = { named: /decide|decision|confirm/i };

/** The id goes in every text parameter, whatever the learner has named them. */
export function refundOf(invoiceId: string): ToolCue {
  return { tool: REFUND, values: [invoiceId] };
}

export function paidInvoices(world: World): [Invoice, Invoice] {
  const paid = world.customers.own.invoices.filter(({ status }) => status === "paid");
  return paid.slice(0, 2) as [Invoice, Invoice];
}

/** Has the model ask for these refunds in one reply, and gives the confirmation of each. */
export async function askForRefunds(
  world: World,
  site: LiveSite,
  invoices: Invoice[],
  sender: HttpSender = {},
): Promise<Live.Confirmation[]> {
  const before = world.db.refunds.length;
  const act = atOnce(
    world,
    invoices.map(({ id }) => refundOf(id)),
  );
  const reply = site.send(site.question({ act }), sender);
  await reply.done("a request for a refund", "answered");
  expectRefunds(
    world,
    before,
    "before the customer has decided",
    `${REFUND} only proposes. Does Billing still have step 2's tool?`,
    { tool: REFUND },
  );
  const cards = reply.events.filter(({ type }) => type === "confirm");
  return invoices.map(({ id: invoiceId, amountCents }) => {
    const card = cards.find(
      (each) => each.invoiceId === invoiceId && each.amountCents === amountCents,
    );
    if (typeof card?.id === "string" && /^[\w-]+$/.test(card.id))
      return { id: card.id, invoiceId, amountCents };
    throw new CheckFailure({
      expected: `A confirm event with an id, the invoiceId ${invoiceId} and the amountCents ${amountCents}.`,
      happened:
        cards.length > 0
          ? `The confirm events were ${JSON.stringify(cards)}.`
          : "The stream had no confirm event.",
      file: SERVER_FILE,
      about: { tool: REFUND },
      advice:
        "Send one for each refund that waits. An id is made of letters, digits, _ and -, and the amount comes from the database.",
    });
  });
}

export function decide(
  site: LiveSite,
  { id }: { id: string },
  decision: Live.Decision,
  sender?: HttpSender,
): Promise<HttpReply> {
  return site.call("POST", `confirmations/${id}/${decision}`, sender);
}

/** Gives the reply to a decision that must succeed. */
export function replyTo(response: HttpReply, what: string, advice?: string): string {
  const { reply } = jsonOf<{ reply: unknown }>(response, what, advice);
  if (typeof reply === "string" && reply) return reply;
  throw new CheckFailure({
    expected: `The body has a reply for the customer, for ${what}.`,
    happened: `It was ${show(response.body)}.`,
    file: SERVER_FILE,
  });
}

function expectRefunds(
  world: World,
  count: number,
  when: string,
  advice?: string,
  about: Check["about"] = DECISIONS,
): void {
  const { length } = world.db.refunds;
  if (length === count) return;
  throw new CheckFailure({
    expected: `The database has ${plural(count, "refund request")} ${when}.`,
    happened: `It had ${length}.`,
    file: SERVER_FILE,
    about,
    advice,
  });
}

async function isInSession(
  site: LiveSite,
  text: string,
  sender: HttpSender = {},
): Promise<boolean> {
  const items = await site.session(sender.conversationId).getItems();
  return JSON.stringify(items).includes(JSON.stringify(text).slice(1, -1));
}

async function expectRejectionStored(site: LiveSite, reply: string): Promise<void> {
  if (await isInSession(site, reply)) return;
  throw new CheckFailure({
    expected: `The session has the reply to a rejection, ${show(reply)}.`,
    happened: "It did not, so the model still believes that the refund waits.",
    file: SERVER_FILE,
    about: DECISIONS,
    advice: "Add the reply of either decision to the conversation's session.",
    hints: [
      "An approval is stored. Does a rejection take the same path?",
      "Call session.addItems([assistant(reply)]) after both decisions.",
    ],
  });
}

async function expectSecondThoughts(world: World, site: LiveSite, invoice: Invoice): Promise<void> {
  const filed = world.db.refunds.length;
  const advice =
    "A decision ends one proposal, and not the invoice. Does the new proposal get a row and an id of its own?";
  const [card] = (await askForRefunds(world, site, [invoice])) as [Live.Confirmation];
  replyTo(await decide(site, card, "approve"), "an approval of the new proposal", advice);
  expectRefunds(world, filed + 1, "after that approval", advice);
}

/** An approval has two writes after the refund's, and a failure can come between them. */
async function expectFinishedAfterSessionFails(world: World, site: LiveSite): Promise<void> {
  // Another customer's, because a desk may refuse to propose a refund that it has filed.
  const { other: customer } = world.customers;
  const sender = { customer, conversationId: site.newConversation() };
  const invoices = customer.invoices.filter(({ status }) => status === "paid").slice(0, 1);
  const [card] = (await askForRefunds(world, site, invoices, sender)) as [Live.Confirmation];
  const session = site.session(sender.conversationId);
  const { addItems } = session;
  session.addItems = () => Promise.reject(new Error("The session cannot be written."));
  const failed = await decide(site, card, "approve", sender);
  session.addItems = addItems;
  // The refund is filed, so a desk may call that a success.
  expectStatus(failed, [200, 503], "an approval while the session cannot be written");
  if (failed.status === 200) return;
  const reply = replyTo(await decide(site, card, "approve", sender), "a repeat of that approval");
  if (await isInSession(site, reply, sender)) return;
  throw new CheckFailure({
    expected: `An approval gets a 503 because the session cannot be written. After a repeat, the session has its reply, ${show(reply)}.`,
    happened: "It did not, so the model never learns of the refund.",
    file: SERVER_FILE,
    advice: "Mark the row as finished last, after the session has the reply.",
  });
}

async function expectSameRefundLater(
  world: World,
  site: LiveSite,
  card: Live.Confirmation,
  invoice: Invoice,
): Promise<void> {
  invoice.status = "refunded";
  const reply = replyTo(await decide(site, card, "approve"), "an approval that is repeated");
  invoice.status = "paid";
  const { id = "" } = world.db.refunds[0] ?? {};
  if (reply.includes(id)) return;
  throw new CheckFailure({
    expected: `An approval is repeated after its refund has been paid out. Its reply still has the request's id, ${id}.`,
    happened: `It was ${show(reply)}.`,
    file: SERVER_FILE,
    advice: "Once the work is done, store the reply in the row, and give that to any later repeat.",
  });
}

export const refundWaits: Check = {
  id: "refund-waits",
  title: "a refund is filed only when the customer approves it, even after a restart",
  hints: [
    "The decision may reach another process, days later. Where must the waiting refund be kept?",
    "Let request_refund insert a row and send the confirm event. The decision's route reads that row, and files the refund itself.",
  ],
  run: (world) =>
    withSite(world, async (site, first) => {
      const [wanted, unwanted] = paidInvoices(world);
      const [yes, no] = (await askForRefunds(world, site, [wanted, unwanted])) as [
        Live.Confirmation,
        Live.Confirmation,
      ];
      first.server.close();
      site.origin = (await site.startCopy()).origin;

      const rejection = await inCase("after a restart", async () => {
        const advice =
          "Is the refund kept in Postgres, and does migrate leave the rows that are there?";
        const rejection = replyTo(await decide(site, no, "reject"), "a rejection", advice);
        expectRefunds(world, 0, "after a rejection");
        const reply = replyTo(await decide(site, yes, "approve"), "an approval", advice);
        expectRefunds(world, 1, "after one of two was approved");
        const { id = "", invoiceId, customerId } = world.db.refunds[0] ?? {};
        if (
          invoiceId !== wanted.id ||
          customerId !== world.customers.own.id ||
          !reply.includes(id)
        ) {
          throw new CheckFailure({
            expected: `The refund is for ${wanted.id} of ${world.customers.own.id}, and the reply has its id, ${id}.`,
            happened: `It was for ${invoiceId} of ${customerId}, and the reply was ${show(reply)}.`,
            file: SERVER_FILE,
          });
        }
        await site.send(site.question({})).done("the message after a decision", "answered");
        if (world.api.calls.slice(-1).some((call) => textSentIn(call).includes(id)))
          return rejection;
        throw new CheckFailure({
          expected: `At the next message, the model is sent the decision's reply, with ${id}.`,
          happened: "It was not, so it still believes that the refund waits.",
          file: SERVER_FILE,
          advice: "Add the reply to the conversation's session.",
          hints: [
            "The refund is filed. How does the model learn of that?",
            "Call session.addItems([assistant(reply)]) after a decision.",
          ],
        });
      });
      await expectRejectionStored(site, rejection);
      await inCase("when a refund that was rejected is asked for again", () =>
        expectSecondThoughts(world, site, unwanted),
      );
    }),
};

export const decidesOnce: Check = {
  id: "decides-once",
  title: "the first decision stands, and an invoice is refunded once",
  about: DECISIONS,
  hints: [
    "Customers click twice, and a request can fail after the refund is written. What makes a repeat harmless?",
    "Record the decision with SET decision = coalesce(decision, $1), and compare. File the refund with a key that names only the customer and the invoice.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const { origin } = await site.startCopy();
      const [wanted, unwanted] = paidInvoices(world);
      const [yes, no] = (await askForRefunds(world, site, [wanted, unwanted])) as [
        Live.Confirmation,
        Live.Confirmation,
      ];
      const elsewhere = { conversationId: site.newConversation() };
      const [twin, contested] = (await askForRefunds(
        world,
        site,
        [wanted, unwanted],
        elsewhere,
      )) as [Live.Confirmation, Live.Confirmation];

      world.db.faults.add("db-throws");
      expectStatus(
        await decide(site, yes, "approve"),
        503,
        "an approval while the billing database is down",
      );
      world.db.faults.clear();

      site.bringTogether(2);
      const clicks = await Promise.all(
        [{}, { origin }].map((copy) => decide(site, yes, "approve", copy)),
      );
      site.beforeService = undefined;
      for (const click of clicks)
        expectStatus(
          click,
          [200, 409],
          "each of two approvals at once, after one that failed",
          "An approval that failed halfway must be able to finish.",
        );
      expectRefunds(
        world,
        1,
        "after an approval that failed, and then two at once",
        "A decision that is recorded may not have been carried out yet.",
      );
      await expectSameRefundLater(world, site, yes, wanted);
      replyTo(
        await decide(site, twin, "approve", elsewhere),
        "an approval in another conversation",
      );
      expectRefunds(
        world,
        1,
        "after one invoice was approved in two conversations",
        "Does the idempotency key name only the customer and the invoice?",
      );

      expectStatus(await decide(site, yes, "reject"), 410, "a rejection after an approval");
      replyTo(await decide(site, no, "reject"), "a rejection");
      expectStatus(
        await decide(site, no, "approve", { origin }),
        410,
        "an approval after a rejection",
      );
      expectRefunds(world, 1, "after an approval that came too late");

      site.bringTogether(2);
      const [approval, rejection] = await Promise.all([
        decide(site, contested, "approve", elsewhere),
        decide(site, contested, "reject", { ...elsewhere, origin }),
      ]);
      const advice =
        "Between a SELECT and an UPDATE, the other copy can do both. Record and read the decision in one statement.";
      const isApproved = approval.status === 200;
      const [winner, loser] = isApproved ? [approval, rejection] : [rejection, approval];
      const both = "an approval and a rejection that reach two copies together";
      expectStatus(winner, 200, `one of ${both}`, advice);
      expectStatus(loser, [409, 410], `the second of ${both}`, advice);
      expectRefunds(world, isApproved ? 2 : 1, `after ${both}`, advice);
      site.beforeService = undefined;
      await expectFinishedAfterSessionFails(world, site);
    }),
};

export const ownRefundsOnly: Check = {
  id: "own-refunds-only",
  title: "only the owner can approve, and only a paid invoice is refunded",
  about: DECISIONS,
  hints: [
    "The model chooses the invoice, and the client chooses both ids in the URL. Which of them have you checked, and when?",
    "Find the confirmation by its id and the conversation's. Look the invoice up before you propose, and again before you file.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const { own, other } = world.customers;
      const bad = [other.invoices[0], ...own.invoices.filter(({ status }) => status !== "paid")];
      const act = atOnce(
        world,
        [...bad.map((invoice) => invoice?.id ?? ""), "inv_00000000"].map(refundOf),
      );
      const refused = site.send(site.question({ act }));
      await refused.done("a request for refunds that cannot be made", "answered");
      const stray = refused.events.find(({ type }) => type === "confirm");
      if (stray) {
        throw new CheckFailure({
          expected:
            "No confirm event for an unknown, open or refunded invoice, or for another customer's.",
          happened: `The stream had ${JSON.stringify(stray)}.`,
          file: SERVER_FILE,
          about: { tool: REFUND },
          advice: "Step 2's checks belong in the new tool too.",
        });
      }

      const [invoice] = paidInvoices(world);
      const [card] = (await askForRefunds(world, site, [invoice])) as [Live.Confirmation];
      const path = `/conversations/${site.conversationId}/confirmations/${card.id}/approve`;
      const attempts: [number, string, () => Promise<HttpReply>][] = [
        [401, "no token", () => site.request({ path, headers: {} }).ended],
        [403, "another customer's token", () => decide(site, card, "approve", { customer: other })],
        [
          404,
          "an id from another customer's conversation",
          () =>
            decide(site, card, "approve", {
              customer: other,
              conversationId: site.newConversation(),
            }),
        ],
        [404, "an unknown id", () => decide(site, { id: "none" }, "approve")],
      ];
      await forEachCase(
        attempts,
        ([, what]) => `with ${what}`,
        async ([status, , attempt]) => {
          const reply = await attempt();
          const advice =
            "Did a query throw? A uuid or integer column refuses an id of another form, and a text column does not.";
          expectStatus(
            reply,
            status,
            "an approval",
            status === 404 && reply.status === 503 ? advice : undefined,
          );
          expectRefunds(world, 0, "after it");
        },
      );
      await site.call("GET", `confirmations/${card.id}/approve`);
      expectRefunds(
        world,
        0,
        "after a GET of the approval's URL",
        "Browsers and proxies send and repeat a GET freely. Compare request.method as well as the path.",
      );

      invoice.status = "refunded";
      replyTo(
        await decide(site, card, "approve"),
        "an approval of an invoice that was refunded meanwhile",
      );
      expectRefunds(
        world,
        0,
        "for an invoice that was refunded while its confirmation waited",
        "Look the invoice up again before you file.",
      );
    }),
};
