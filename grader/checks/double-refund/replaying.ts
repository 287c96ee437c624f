import { MemorySession, type Session } from "@openai/agents";
import { doubleRefundLab } from "../../course/labs/double-refund.ts";
import {
  atOnce,
  type Check,
  CheckFailure,
  type DeskArgs,
  defineTask,
  inCase,
  onEveryPlan,
  plural,
  refundCall,
  rendezvous,
  type Site,
  show,
  type World,
} from "../../toolbox/index.ts";

const FILE = "extras/double-refund/desk.ts";
const KEY_ADVICE =
  "Which part of the key differs, and is it any part of what makes a refund the same?";

const LATER_MS = 40 * 24 * 3_600_000;

type Message = Pick<DeskArgs, "customerId" | "plan" | "conversationId" | "text">;

async function send(
  site: Site,
  message: Message,
  session: Session = new MemorySession(),
): Promise<void> {
  const handle = await site.load(doubleRefundLab, "handleRefundMessage");
  const reply = await handle({ ...message, db: site.db, session });
  if (typeof reply === "string" && reply.trim() !== "") return;
  throw new CheckFailure({
    expected: `${show(message.text)} gets a reply.`,
    happened: `handleRefundMessage gave ${show(reply)}.`,
    file: FILE,
    advice:
      "Return the run's answer, to a repeated message too: the client may never have had the first reply.",
    hints: [
      "This is about the reply, and not about the key.",
      "Run the agent for every message, a repeated one too, and return its finalOutput.",
    ],
  });
}

const sendElsewhere = defineTask("send-refund-message", (site, message: Message) =>
  send(site, message),
);

function paidInvoiceIds({ customers }: World): string[] {
  return customers.own.invoices.filter(({ status }) => status === "paid").map(({ id }) => id);
}

/** A request for refunds, in a new conversation. By default, of the newest paid invoice. */
function refundMessage(
  world: World,
  invoiceIds = paidInvoiceIds(world).slice(0, 1),
  reason = "I was charged twice",
): Message {
  const text = `Please refund ${invoiceIds.join(" and ")}, because ${reason}.`;
  world.model.cue(text, {
    act: atOnce(
      world,
      invoiceIds.map((id) => refundCall(id, reason)),
    ),
  });
  world.model.learnBy((scratch, trial) =>
    send(scratch, messageOf(scratch, trial)).then(() => true),
  );
  return messageOf(world, text);
}

function messageOf(world: World, text: string): Message {
  const { customerId, plan, conversationId } = world.context();
  return { customerId, plan, conversationId, text };
}

function expectRows({ db }: World, count: number, advice = KEY_ADVICE): void {
  if (db.refunds.length === count) return;
  const keys = db.refunds.map(({ idempotencyKey }) => show(idempotencyKey)).join(" and ");
  throw new CheckFailure({
    expected: `The database has ${plural(count, "refund row")}.`,
    happened: keys ? `It has ${db.refunds.length}, under ${keys}.` : "It has none.",
    file: FILE,
    advice: keys ? advice : "Does the tool still file a refund for a paid invoice?",
    hints: !keys
      ? [
          "No refund was filed at all, so there is no key to judge yet.",
          "Keep the tool's call of db.createRefundRequest(), and change only its idempotencyKey.",
        ]
      : count === 0
        ? [
            "The key is not the cause: this invoice should never have been refunded.",
            "Keep the findInvoice() before the write, and file only for a paid invoice.",
          ]
        : undefined,
  });
}

export const survivesResend: Check = {
  id: "client-resent",
  title: "a message sent twice leaves one row",
  hints: [
    "Each run is a new model call, and each tool call in it has a new id.",
    "Make the key from what is being refunded, and from nothing that one run makes up.",
  ],
  async run(world) {
    const message = refundMessage(world);
    const session = new MemorySession();
    world.db.beforeCall = rendezvous(2);
    await Promise.all([send(world, message, session), send(world, message, session)]);
    await inCase("after one message is sent twice at once", () => expectRows(world, 1));
    await send(world, message, session);
    await inCase("after the message is sent once more", () => expectRows(world, 1));
  },
};

export const survivesCrash: Check = {
  id: "crash-retry",
  title: "a retry after a crash leaves one row",
  hints: [
    "The killed process took its memory with it, and had stored nothing in the session.",
    "Only the database saw the first try. Send it a key that any process would arrive at.",
  ],
  async run(world) {
    const message = refundMessage(world);
    const doomed = await world.startProcess();
    const written = new Promise<void>((resolve) => {
      world.db.afterRefund = () => {
        resolve();
        return new Promise(() => {});
      };
    });
    await Promise.race([written, doomed.run(sendElsewhere, message)]);
    await doomed.kill();
    world.db.afterRefund = undefined;
    await inCase("when the first process is killed", () => expectRows(world, 1));
    // The model does not word its reason the same way twice.
    const [invoiceId = ""] = paidInvoiceIds(world);
    world.model.cue(message.text, { calls: [refundCall(invoiceId, "Duplicate charge")] });
    await send(world, message);
    await inCase("after another process runs the message again", () => expectRows(world, 1));
  },
};

export const survivesLaterTurn: Check = {
  id: "model-asked-again",
  title: "the model asking again after a later message leaves one row",
  hints: [
    "The customer's words are new this time, and so is the reason that the model writes.",
    "Leave the message and the reason out of the key.",
  ],
  async run(world) {
    const clock = world.clock();
    const message = refundMessage(world);
    const session = new MemorySession();
    await send(world, message, session);
    const { text } = refundMessage(world, undefined, "we never used it");
    await send(world, { ...message, text }, session);
    await inCase("after the customer asks again in other words", () => expectRows(world, 1));
    await clock.skip(LATER_MS);
    await send(world, { ...message, text }, session);
    await inCase("after the customer asks again 40 days later", () => expectRows(world, 1));
  },
};

export const survivesSecondConversation: Check = {
  id: "second-conversation",
  title: "asking again in a second conversation leaves one row",
  hints: [
    "Finance's rule is one refund for each invoice. It says nothing of conversations.",
    "Leave the conversation's id out of the key.",
  ],
  async run(world) {
    await (await world.startProcess()).run(sendElsewhere, refundMessage(world));
    await send(world, refundMessage(world));
    await inCase("after two conversations ask for one refund", () => expectRows(world, 1));
    await send(world, {
      ...refundMessage(world, undefined, "we never used it"),
      plan: "enterprise",
    });
    await inCase("after a third asks in other words, on a new plan", () => expectRows(world, 1));
  },
};

export const stillRefunds: Check = {
  id: "different-invoices",
  title: "two invoices still leave two rows, and a bad one none",
  hints: [
    "A key that is too broad turns a new refund into a repeat of an old one.",
    "Keep the invoice's id in the key, and keep the lookup that comes before the write.",
  ],
  async run(world) {
    const { own, other } = world.customers;
    const unpaid = own.invoices.filter(({ status }) => status !== "paid");
    const bad = [...unpaid, ...other.invoices.slice(0, 1)].map(({ id }) => id);
    await onEveryPlan(async (plan) => {
      await send(world, { ...refundMessage(world, bad), plan });
      await inCase("after asking for an open, a refunded and another customer's invoice", () =>
        expectRows(world, 0, "Does the tool still check the invoice's owner and status?"),
      );
    });

    // A customer on one plan pays the same each time.
    const { amountCents, issuedAt } = own.invoices[0] ?? {};
    for (const invoice of own.invoices) Object.assign(invoice, { amountCents, issuedAt });
    const advice = "Does the key tell invoices apart?";
    const paid = paidInvoiceIds(world);
    const message = refundMessage(world, paid.slice(0, 2));
    const session = new MemorySession();
    await send(world, message, session);
    await inCase("after asking for two paid invoices of one amount and date", () =>
      expectRows(world, 2, advice),
    );

    const { text } = refundMessage(world, paid.slice(2));
    const others = refundMessage(world, [other.invoices[1]?.id ?? ""]);
    await Promise.all([
      send(world, { ...message, text }, session),
      send(world, { ...others, customerId: other.id, plan: other.plan }),
    ]);
    await inCase(
      "after a later message asks for a third, while another customer asks for one",
      () =>
        expectRows(
          world,
          4,
          "Does an earlier refund, or the other customer's run, get in the way of a new one?",
        ),
    );
  },
};
