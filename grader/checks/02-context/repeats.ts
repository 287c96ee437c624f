import {
  type Check,
  CheckFailure,
  onEveryPlan,
  show,
  toolCallsOf,
  type World,
} from "../../toolbox/index.ts";
import {
  askForRefund,
  expectRefunded,
  file,
  invoiceId,
  openRefunds,
  overlapTwoRuns,
  wasDropped,
} from "./billing-probes.ts";

/** They differ from the first word to the last, so that no part of a reason can serve as a key. */
const WORDINGS = [
  { reason: "I was charged twice" },
  { reason: "We never used the product" },
] as const;
const A_DAY_MS = 24 * 60 * 60 * 1000;

const KEY_HAS_MORE: Check["hints"] = [
  "Your key survives a plain retry. Compare the two keys above: which part differs?",
  "Build the key from the invoice's id alone.",
];

function expectOneRecord(
  world: World,
  id: string,
  how: string,
  advice: string,
  hints?: Check["hints"],
): void {
  const records = world.db.refunds.filter((record) => record.invoiceId === id);
  if (records.length === 1) return;
  const keys = records.map(({ idempotencyKey }) => show(idempotencyKey));
  const repeat = world.api.calls.findLast((call) =>
    toolCallsOf(call).some((toolCall) => toolCall.arguments.includes(id)),
  );
  throw new CheckFailure({
    expected: `Asking twice for a refund of ${id}, ${how}, leaves one record.`,
    happened: `It left ${records.length}, with the idempotency keys ${keys.join(" and ")}.`,
    file,
    advice,
    mark: repeat && { call: repeat, note: "the second request for this invoice" },
    hints,
  });
}

export const refundsOnce: Check = {
  id: "refunds-once",
  title: "asking twice for one invoice leaves one record",
  hints: [
    "The database drops a request whose idempotencyKey it has seen before.",
    "A random id, a time, the tool call's id and the reason all change on a retry. What does not?",
    "Build the key from the invoice's id.",
  ],
  async run(world) {
    const { own } = world.customers;
    const clock = world.clock();
    const probe = await openRefunds(world);
    const id = invoiceId(own, "paid");
    expectRefunded(world, own, id, await askForRefund(probe, id, WORDINGS[0]));
    // Another refund in between, so that remembering just the last one is not enough.
    await askForRefund(probe, invoiceId(own, "paid", 1));
    await clock.skip(A_DAY_MS);
    await askForRefund(probe, id, WORDINGS[1]);
    expectOneRecord(
      world,
      id,
      "a day apart and with two different reasons",
      "The key must come out the same on a retry. Which part of yours changed?",
    );
    for (const fields of probe.variants) {
      const use = await askForRefund(probe, id, { fields });
      expectOneRecord(
        world,
        id,
        `the last time with ${use.arguments}`,
        "Nothing that the model writes, but for the invoice, belongs in the key.",
        KEY_HAS_MORE,
      );
    }
    await onEveryPlan(async (plan) => {
      await askForRefund(probe, id, { context: probe.context({ plan }) });
      expectOneRecord(
        world,
        id,
        "with a change of plan in between",
        "Which part of the key depends on the plan?",
        KEY_HAS_MORE,
      );
    });
  },
};

export const refundsOnceUnderOverlap: Check = {
  id: "refunds-once-overlapping",
  title: "two overlapping requests for one invoice leave one record",
  hints: [
    "Both runs pass an 'already refunded?' test before either of them has written anything.",
    "Leave the deciding to the database: give both requests the same idempotencyKey.",
  ],
  async run(world) {
    const { own } = world.customers;
    const probe = await openRefunds(world);
    const id = invoiceId(own, "paid");
    overlapTwoRuns(world);
    const uses = await Promise.all(WORDINGS.map((wording) => askForRefund(probe, id, wording)));
    for (const use of uses) expectRefunded(world, own, id, use);
    expectOneRecord(
      world,
      id,
      "in two runs that overlap",
      "Looking first and writing later leaves a gap. Only an equal key closes it.",
    );
  },
};

export const refundsEachInvoice: Check = {
  id: "refunds-each-invoice",
  title: "two different invoices leave two records",
  hints: [
    "A key can be too wide as well as too narrow: equal keys mean the same refund.",
    "Put the invoice's id in the idempotencyKey.",
  ],
  async run(world) {
    const { own } = world.customers;
    const probe = await openRefunds(world);
    const [first, second] = [invoiceId(own, "paid"), invoiceId(own, "paid", 1)];
    // As with a double charge, nothing but the id tells the two apart.
    Object.assign(own.invoices[1] ?? {}, { ...own.invoices[0], id: second });
    expectRefunded(world, own, first, await askForRefund(probe, first));
    await askForRefund(probe, second);
    const { refunds } = world.db;
    if (refunds.length === 2 && refunds[1]?.invoiceId === second) return;

    throw new CheckFailure({
      expected: `Refunds of ${first} and ${second} in one conversation leave one record each.`,
      happened:
        refunds.length === 1 && wasDropped(world)
          ? `Both had the idempotency key ${show(refunds[0]?.idempotencyKey)}, so the database dropped the second.`
          : `The records are for ${refunds.map((record) => record.invoiceId).join(", ")}.`,
      file,
      advice: "What tells a second refund from a repeat of the first?",
    });
  },
};

export const refundsOnceAcrossConversations: Check = {
  id: "refunds-once-across-conversations",
  title: "asking again in a second conversation leaves one record",
  stretch: true,
  hints: [
    "A customer who hears nothing opens a new chat, and asks again. Is that a new refund?",
    "An invoice is refunded once. Leave the conversation's id out of the key.",
  ],
  async run(world) {
    const { own } = world.customers;
    const probe = await openRefunds(world);
    const id = invoiceId(own, "paid");
    expectRefunded(world, own, id, await askForRefund(probe, id, { context: world.context() }));
    await askForRefund(probe, id, { context: world.context() });
    expectOneRecord(
      world,
      id,
      "in two conversations",
      "The key should name the refund, and not the place where it was asked for.",
    );
  },
};
