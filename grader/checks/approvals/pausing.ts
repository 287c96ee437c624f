import { isDeepStrictEqual } from "node:util";
import { type Check, CheckFailure, show } from "../../kit/index.ts";
import { AGENT_FILE, ApprovalDesk, expectDone, FILE } from "./approval-desk.ts";

export const filesSmallRefunds: Check = {
  id: "small-refund",
  title: "a refund within the limit is filed at once",
  hints: [
    "needsApproval can be a function. It is given the run context and the tool's arguments.",
    "Look the invoice up there, and ask for a person only if its amount is above limitCents.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const [, , largest] = desk.paid;
    const when = "For a refund of exactly limitCents";
    const leg = await desk.start([largest.id], largest.amountCents);
    expectDone(leg, when, "Only an amount above this message's limit needs a person.");
    desk.expectRows([largest], when, "Does the tool call createRefundRequest?", AGENT_FILE);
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
    const [, ...large] = desk.paid;
    const { value, approvalId } = await desk.pause(large);
    desk.expectRows([], "While the run is paused", "Only execute may write.", AGENT_FILE);

    const wanted = large.map(({ id, amountCents }) => ({ invoiceId: id, amountCents }));
    const asks = Array.isArray(value?.asks) ? value.asks : [];
    const found = asks.map((ask) => ({ invoiceId: ask?.invoiceId, amountCents: ask?.amountCents }));
    if (!isDeepStrictEqual(new Set(found), new Set(wanted))) {
      throw new CheckFailure({
        expected: `asks is ${show(wanted)}.`,
        happened: `It was ${show(value?.asks)}.`,
        file: FILE,
        advice: "One reply of the model's can hold several calls. Does each get an ask?",
      });
    }
    if ((await desk.pause(large)).approvalId !== approvalId) return;
    throw new CheckFailure({
      expected: "Each paused run has an approvalId of its own.",
      happened: `Two conversations both got ${show(approvalId)}.`,
      file: FILE,
      advice: "The store never overwrites a key, so the second run was lost.",
    });
  },
};

export const keepsRefundRules: Check = {
  id: "refund-rules",
  title: "an invoice that cannot be refunded troubles nobody",
  hints: [
    "needsApproval runs before execute, so it is the first to meet a bad invoice id.",
    "Answer false for anything but the customer's own paid invoice, and let execute refuse it.",
  ],
  async run(world) {
    const desk = new ApprovalDesk(world);
    const { own, other } = world.customers;
    const unpaid = own.invoices.filter(({ status }) => status !== "paid");
    const ids = [...unpaid, ...other.invoices.slice(0, 1)].map(({ id }) => id);
    const when = "For an open, a refunded, another customer's and an unknown invoice";
    const leg = await desk.start([...ids, `inv_${world.random.hex(8)}`], 0);
    expectDone(leg, when, "Does needsApproval ask for a person where execute would refuse?");
    desk.expectRows([], when, "Does execute check the invoice's owner and status?", AGENT_FILE);
  },
};

export const storesNoSecrets: Check = {
  id: "clean-state",
  title: "nothing of the database is stored",
  hints: [
    "state.toString() puts the context through JSON.stringify, db and all.",
    "Give the context a toJSON() that leaves db out, or make that property non-enumerable.",
  ],
  async run(world) {
    const password = `pw_${world.random.hex(16)}`;
    Object.assign(world.db, { pool: { options: { user: "desk", password } } });
    const desk = new ApprovalDesk(world);
    await desk.pause();

    const stored = [...desk.store.entries].flat().join("\n");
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
      advice: "Print what you store. What does state.toString() do with the context?",
    });
  },
};
