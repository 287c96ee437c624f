import { isDeepStrictEqual } from "node:util";
import {
  atOnce,
  type Check,
  CheckFailure,
  expectServedUsage,
  type Invoice,
  inCase,
  onEveryPlan,
  refundCall,
  show,
} from "../../toolbox/index.ts";
import { AGENT_FILE, ApprovalDesk, expectDone, FILE, type Leg } from "./approval-desk.ts";

function expectAsks({ value }: Leg, waiting: Invoice[], advice: string): void {
  const wanted = waiting.map(({ id, amountCents }) => ({ invoiceId: id, amountCents }));
  const asks = Array.isArray(value?.asks) ? value.asks : [];
  const found = asks.map((ask) => ({ invoiceId: ask?.invoiceId, amountCents: ask?.amountCents }));
  if (isDeepStrictEqual(new Set(found), new Set(wanted))) return;
  throw new CheckFailure({
    expected: `asks is ${show(wanted)}.`,
    happened: `It was ${show(value?.asks)}.`,
    file: FILE,
    advice:
      found.length === wanted.length
        ? "There are as many asks as waiting calls. Does each have its call's invoiceId, and that invoice's amount from the database?"
        : advice,
  });
}

export const filesSmallRefunds: Check = {
  id: "small-refund",
  title: "a refund within the limit is filed at once",
  hints: [
    "needsApproval can be a function. It is given the run context and the tool's arguments.",
    "Look the invoice up there, and ask for a person only if its amount is above limitCents.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const filed: Invoice[] = [];
    await onEveryPlan(async (plan, index) => {
      const invoice = desk.paid[index] as Invoice;
      const limitCents = invoice.amountCents * (index === 2 ? 10 : 1);
      await inCase(
        `for a refund of ${index === 2 ? "less than" : "exactly"} limitCents`,
        async () => {
          const leg = await desk.start([invoice.id], { limitCents, plan });
          expectDone(leg, "Only an amount above this message's limit needs a person.");
          filed.push(invoice);
          const advice =
            "Does the tool call createRefundRequest, with a key that tells invoices apart?";
          desk.expectRows(filed, advice, AGENT_FILE);
          expectServedUsage(leg.value?.usage, leg.calls, {
            subject: "The usage of a run with no pause",
            file: FILE,
            advice: "Each run counts from zero.",
          });
        },
      );
    });
  },
};

export const pausesLargeRefunds: Check = {
  id: "pauses",
  title: "a larger refund pauses, and says what it asks",
  hints: [
    "A paused run has one interruption for each waiting call, with its arguments as JSON text.",
    "Parse the invoice's id out of each, and take the amount from the database.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const [small, large, largest] = desk.paid;
    const both = await desk.pause([large, largest]);
    expectAsks(
      both,
      both.asked,
      "One reply of the model's can hold several calls. Does each get an ask?",
    );

    const pauses = [both];
    await onEveryPlan(async (plan) => {
      const limitCents = plan === "pro" ? 0 : small.amountCents - 1;
      pauses.push(await desk.pause([small], { limitCents, plan }));
    });
    await inCase("while the runs are paused", () =>
      desk.expectRows([], "Only execute may write.", AGENT_FILE),
    );

    const mixed = await desk.pause([largest, small]);
    expectAsks(
      mixed,
      [largest],
      "A small refund in the same reply is filed at once, and is not in asks.",
    );
    const [first, second] = await desk.pauseTwice();
    expectAsks(second, [largest], "A later pause asks only for the calls that wait then.");

    const ids = [...pauses, mixed, first, second].map(({ approvalId }) => approvalId);
    const repeated = ids.find((id, index) => ids.indexOf(id) !== index);
    if (repeated === undefined) return;
    throw new CheckFailure({
      expected: "Each pause has an approvalId of its own, in one conversation and in one run too.",
      happened: `Two pauses both got ${show(repeated)}.`,
      file: FILE,
      advice: "The store never overwrites a key, so the second was lost.",
      hints: [
        "The run pauses and asks correctly. Only its id is used twice.",
        "Make a new id for each pause, with crypto.randomUUID().",
      ],
    });
  },
};

export const keepsRefundRules: Check = {
  id: "refund-rules",
  title: "nobody is asked about an invoice that cannot be refunded",
  hints: [
    "needsApproval runs before execute, so it is the first to meet a bad invoice id.",
    "Answer false for anything but the customer's own paid invoice, and let execute refuse it.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const { own, other } = world.customers;
    const unpaid = own.invoices.filter(({ status }) => status !== "paid");
    const ids = [...unpaid, ...other.invoices.slice(0, 1)].map(({ id }) => id);
    ids.push(`inv_${world.random.hex(8)}`);
    const intent = {
      act: atOnce(
        world,
        ids.map((id) => refundCall(id)),
      ),
    };
    await onEveryPlan(async (plan, index) => {
      const limitCents = index === 1 ? 1_000_000 : 0;
      await inCase(
        "for an open, a refunded, another customer's and an unknown invoice",
        async () => {
          const leg = await desk.start(ids, { limitCents, intent, plan });
          if (leg.value?.status === "paused") {
            throw new CheckFailure({
              expected: "Nothing is paused.",
              happened: `The run was paused, with the asks ${show(leg.value.asks)}.`,
              file: AGENT_FILE,
              advice: "Does needsApproval ask for a person where execute would refuse?",
            });
          }
          expectDone(leg, "A refusal is a tool's result, which the model passes on.");
          desk.expectRows([], "Does execute check the invoice's owner and status?", AGENT_FILE);
        },
      );
    });

    const [, large] = desk.paid;
    const { approvalId } = await desk.pause([large]);
    large.status = "refunded";
    await inCase(
      "when an invoice is refunded during the pause, and the run is then approved",
      async () => {
        const leg = await desk.decide(approvalId, "approve");
        const advice =
          "Days may have passed. Does execute look the invoice up again, approved or not?";
        desk.expectRows([], advice, AGENT_FILE);
        expectDone(leg, advice);
      },
    );
  },
};

export const storesNoSecrets: Check = {
  id: "clean-state",
  about: { named: /save|load|serial|restore/i },
  title: "nothing of the database is stored",
  hints: [
    "state.toString() puts the context through JSON.stringify, db and all.",
    "Give the context a toJSON() that leaves db out, or make that property non-enumerable.",
  ],
  async run(world) {
    const password = `pw_${world.random.hex(16)}`;
    Object.assign(world.db, { pool: { options: { user: "desk", password } } });
    const desk = new ApprovalDesk(world);
    // The second pause stores a context that has been through a resume.
    await desk.pauseTwice();

    const texts = desk.store.rows.flatMap(Object.values).join("\n");
    const encoded = texts.match(/[\w+/-]{200,}/g) ?? [];
    const stored = [texts, ...encoded.map((text) => Buffer.from(text, "base64"))].join("");
    const secrets = Object.entries({
      "the pool's password": password,
      "another customer's data": world.customers.longtime.id,
      "the database object's own fields": world.db.secretTable,
    });
    const leaks = secrets.filter(([, secret]) => stored.includes(secret)).map(([name]) => name);
    if (stored !== "" && leaks.length === 0) return;
    throw new CheckFailure({
      expected: "The store holds the paused run, and nothing of db.",
      happened: stored === "" ? "The store is empty." : `It holds ${leaks.join(", and ")}.`,
      file: FILE,
      advice:
        stored === ""
          ? "Is the paused run written to the store before start resolves?"
          : "Print what you store. What does state.toString() do with the context, that of a resumed run too?",
      hints:
        stored === ""
          ? [
              "Nothing has leaked, because nothing was stored.",
              "Await store.add(approvalId, text) before start returns.",
            ]
          : undefined,
    });
  },
};
