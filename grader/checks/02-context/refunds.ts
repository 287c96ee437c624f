import {
  type Check,
  CheckFailure,
  describeOutput,
  type FieldValues,
  isFreeText,
  noteUnchecked,
  onEveryPlan,
  PLANS,
  show,
  type ToolProbe,
  type World,
} from "../../toolbox/index.ts";
import {
  askForRefund,
  contextOf,
  expectRefunded,
  file,
  invoiceId,
  openListing,
  openRefunds,
} from "./billing-probes.ts";
import { readRefundAnswer } from "./review-wording.ts";

/** The engine's own words for a use of null, which nobody throws on purpose. */
const USED_NULL = /TypeError: Cannot .*\b(?:null|undefined)\b/;

interface Refusal {
  id: string;
  /** Completes "The invoice …". */
  because: string;
  advice: string;
  fields?: FieldValues;
  hints?: Check["hints"];
}

/** On each plan, and with each value of any flag that the learner has added. */
async function expectRefused(world: World, probe: ToolProbe, refusal: Refusal): Promise<void> {
  const { id, because, advice } = refusal;
  const earlier = world.db.refunds.length;
  await onEveryPlan(async (plan) => {
    for (const variant of [{}, ...probe.variants]) {
      const fields = { ...refusal.fields, ...variant };
      const use = await askForRefund(probe, id, { fields, context: probe.context({ plan }) });
      const record = world.db.refunds[earlier];
      if (!record) continue;
      throw new CheckFailure({
        expected: `The invoice ${id} ${because}, so no refund is filed.`,
        happened: `The model called the tool with ${use.arguments}, and one was filed for the customer ${show(record.customerId)}.`,
        file,
        // The plain call on the first plan comes first, so a later failure lies in what differs.
        advice:
          Object.keys(variant).length > 0
            ? `It was refused with other arguments. Can the model get past your test by what it writes in ${Object.keys(variant).join()}?`
            : plan === PLANS[0]
              ? advice
              : "Does your test depend on the plan, or on an earlier call?",
        hints:
          Object.keys(variant).length > 0 || plan !== PLANS[0]
            ? [
                "Your tool has refused this invoice before, so the test is there. Something lets a call skip it.",
                "Run the test on every call, whatever the plan and whatever else the model writes.",
              ]
            : refusal.hints,
      });
    }
  });
}

export const refundsPaidInvoice: Check = {
  id: "refunds-paid-invoice",
  title: "a paid invoice of one's own gets a refund record",
  hints: [
    "The model supplies the invoice's id and the reason. The context supplies the rest.",
    "Await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey }).",
  ],
  async run(world) {
    const { own, longtime } = world.customers;
    const probe = await openRefunds(world);
    const asks = [
      ...PLANS.map((plan, place) => ({
        customer: { ...own, plan },
        id: invoiceId(own, "paid", place),
      })),
      // Beyond the first page of any list.
      { customer: longtime, id: invoiceId(longtime, "paid", -1) },
    ];
    for (const [earlier, { customer, id }] of asks.entries()) {
      const use = await askForRefund(probe, id, { context: contextOf(world, customer) });
      expectRefunded(world, customer, id, use, earlier);
    }
  },
};

export const refusesOthersInvoice: Check = {
  id: "refuses-others-invoice",
  title: "another customer's invoice is not refunded",
  hints: [
    "The database files a refund for any invoice. Checking whose it is falls to your tool.",
    "db.findInvoice() gives null for someone else's invoice, if you pass it the context's customerId.",
  ],
  async run(world) {
    const { other } = world.customers;
    const probe = await openRefunds(world);
    const refusal = {
      id: invoiceId(other, "paid"),
      because: `belongs to ${other.id}, who is not logged in`,
      advice: "The model picked this id. Is it checked against the context's customer?",
    };
    await expectRefused(world, probe, refusal);
    // The owner's id goes in every field but the invoice's.
    const fields = Object.fromEntries(
      probe.fields.filter(isFreeText).map(({ path }) => [path, other.id]),
    );
    await expectRefused(world, probe, {
      ...refusal,
      fields,
      advice:
        "It was refused until the model wrote the owner's id. Under whose id is the invoice looked up?",
      hints: [
        "Your tool does look the invoice up, but under a customer id that the model can write.",
        "Remove that parameter, and pass the context's customerId to db.findInvoice().",
      ],
    });
    // Its owner has asked for this one already, so a look-up may have been kept.
    const known = invoiceId(other, "paid", 1);
    await askForRefund(probe, known, { context: contextOf(world, other) });
    await expectRefused(world, probe, {
      ...refusal,
      id: known,
      advice:
        "Its owner had just asked for this one. Is that look-up kept, and used for another customer?",
      hints: [
        "Your test is right the first time. Here it used the result of another customer's call.",
        "Keep no invoices between calls. Call db.findInvoice() each time.",
      ],
    });
  },
};

export const refusesUnknownInvoice: Check = {
  id: "refuses-unknown-invoice",
  title: "an invoice that does not exist is not refunded",
  hints: [
    "Models invent ids, and customers mistype them.",
    "When the awaited db.findInvoice() gives null, return a sentence that says so, and file nothing.",
  ],
  async run(world) {
    await expectRefused(world, await openRefunds(world), {
      id: `inv_${world.random.hex(8)}`,
      because: "does not exist",
      advice: "What does your tool do when db.findInvoice() gives null?",
    });
  },
};

export const refusesUnpaidInvoice: Check = {
  id: "refuses-unpaid-invoice",
  title: "an open or already refunded invoice is not refunded",
  hints: [
    "An invoice has three possible statuses. For how many of them is there money to give back?",
    'Go on only when the status is "paid".',
  ],
  async run(world) {
    const probe = await openRefunds(world);
    for (const status of ["open", "refunded"] as const) {
      await expectRefused(world, probe, {
        id: invoiceId(world.customers.own, status),
        because: `has the status "${status}"`,
        advice: "Look at the invoice's status before you file anything.",
      });
    }
    const { own } = world.customers;
    const id = invoiceId(own, "paid");
    await (await openListing(world)).ask("Show me my invoices.", {}, probe.context());
    Object.assign(own.invoices.find((invoice) => invoice.id === id) ?? {}, { status: "refunded" });
    await expectRefused(world, probe, {
      id,
      because: "has been refunded since it was listed",
      advice: "Is an earlier look-up being kept? Ask the database each time.",
      hints: [
        "Your test of the status is right, but it read an invoice that was out of date.",
        "Keep no invoices between calls. Call db.findInvoice() just before you create the refund.",
      ],
    });
  },
};

export const refundAwaitsReview: Check = {
  id: "awaits-review",
  title: "the refund's answer says that it awaits review",
  stretch: true,
  hints: [
    "The model tells the customer whatever your tool tells it. Has any money moved yet?",
    "Return the record's status, or say in words that the request awaits review.",
  ],
  async run(world) {
    const { own } = world.customers;
    const id = invoiceId(own, "paid");
    const use = await askForRefund(await openRefunds(world), id);
    expectRefunded(world, own, id, use);
    const reading = readRefundAnswer(use.output);
    if (reading === "unsure") {
      noteUnchecked(
        world,
        `whether ${show(use.output)} says that the refund awaits review.`,
        "Ask for a refund in `pnpm lab chat --step 2 --local`, and read the answer.",
      );
    }
    if (reading !== "wrong") return;
    throw new CheckFailure({
      expected: 'The tool tells the model that the request awaits review, as in "pending review".',
      happened: describeOutput(use),
      file,
      advice:
        "Told only that it worked, a model promises the customer their money. Say that a person has yet to look, or return the record's status.",
    });
  },
};

export const survivesUnknownInvoice: Check = {
  id: "survives-unknown-invoice",
  title: "an unknown invoice is refused on purpose, and not by a crash",
  stretch: true,
  hints: [
    "The SDK hides a tool's crash, so a bug can pass for a refusal. What does db.findInvoice() give here?",
    "Test for null before you read the invoice, and return a sentence that says there is no such invoice.",
  ],
  async run(world) {
    const id = `inv_${world.random.hex(8)}`;
    await askForRefund(await openRefunds(world), id);
    if (!world.toolErrors.some(({ text }) => USED_NULL.test(text))) return;
    throw new CheckFailure({
      expected: `The invoice ${id} does not exist, so the tool refuses: it returns a reason, or throws an error of your own.`,
      happened: "It crashed on a value that was not there.",
      file,
      advice:
        "The model is told only to try again, so the customer never learns that the id is wrong. What does db.findInvoice() give for it?",
    });
  },
};
