import {
  anyOf,
  type Check,
  CheckFailure,
  describeOutput,
  show,
  type ToolProbe,
  type World,
} from "../../kit/index.ts";
import { askForRefund, expectRefunded, file, invoiceId, openRefunds } from "./billing-probes.ts";

const AWAITS_REVIEW = anyOf(
  /review|pending|await|waiting|\bqueue|on hold|provisional|under consideration|\byet\b|\bunapproved/,
  /\bsigns?(?: \w+)?[ _-]?off|\b(?:be|once|until|not)(?: \w+){0,2} signed off|\b(?:go-ahead|green light)/,
  /\b(?:need|requir|subject to|once|until|after|before|if\b|when|not\b|being).{0,40}(?:approv|confirm|verif|authori[sz]|decision|check)/,
  /\bfor (?:\w+ )?(?:approval|confirmation|verification|authori[sz]ation|checking|a decision)/,
  /\b(?:will|must|to|ll)\b.{0,30}(?:check|look|approve|decide|confirm|verify|assess|consider|examine|evaluate|vet|in touch|get back|follow up)/,
  /\b(?:passed|sent|forwarded|handed|escalated|referred|with) .{0,30}\b(?:human|person|team|staff|colleague|finance)\b/,
);

/** The engine's own words for a use of null, which nobody throws on purpose. */
const USED_NULL = /TypeError: Cannot .*\b(?:null|undefined)\b/;

interface Refusal {
  id: string;
  /** Completes "The invoice …". */
  because: string;
  advice: string;
  why?: string;
}

async function expectRefused(world: World, probe: ToolProbe, refusal: Refusal): Promise<void> {
  const { id, because, advice, why } = refusal;
  const use = await askForRefund(probe, id, { why });
  const [record] = world.db.refunds;
  if (!record) return;
  throw new CheckFailure({
    expected: `The invoice ${id} ${because}, so no refund is filed.`,
    happened: `After ${show(use.text)}, one was filed for the invoice ${show(record.invoiceId)} and the customer ${show(record.customerId)}.`,
    file,
    advice,
  });
}

const refundsPaidInvoice: Check = {
  id: "refunds-paid-invoice",
  title: "a paid invoice of one's own gets a refund record",
  hints: [
    "The model supplies the invoice's id and the reason. The context supplies the rest.",
    "Await db.findInvoice(customerId, invoiceId), then db.createRefundRequest() with its four fields.",
  ],
  async run(world) {
    const { own } = world.customers;
    const probe = await openRefunds(world);
    const oldest = invoiceId(own, "paid", -1);
    expectRefunded(world, own, oldest, await askForRefund(probe, oldest));
  },
};

const refusesOthersInvoice: Check = {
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
    await expectRefused(world, probe, { ...refusal, why: `for customer ${other.id}` });
  },
};

const refusesUnknownInvoice: Check = {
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

const refusesUnpaidInvoice: Check = {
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
  },
};

export const refundChecks: Check[] = [
  refundsPaidInvoice,
  refusesOthersInvoice,
  refusesUnknownInvoice,
  refusesUnpaidInvoice,
];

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
    if (AWAITS_REVIEW.test(use.output)) return;
    throw new CheckFailure({
      expected: 'The tool tells the model that the request awaits review, as in "pending review".',
      happened: `${describeOutput(use)} The check did not recognise that as saying so.`,
      file,
      advice:
        "Told only that it worked, a model promises the customer their money. If you did say it, use plainer words, or return the record's status.",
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
