// The desk's memory: what step 6 builds, and steps 7 and 8 keep.
import { type AgentInputItem, MemorySession } from "@openai/agents";
import { listedIn } from "../../../fixtures/acme/brain/tools/invoice-references.ts";
import { ORDINARY_MESSAGES } from "../../../fixtures/acme/messages.ts";
import { plural } from "../../../fixtures/text.ts";
import type { DeskResult, DeskStep } from "../../course/desk.ts";
import { type Check, CheckFailure } from "../check.ts";
import { Desk, type Exchange } from "../desk/desk.ts";
import { expectAnswered } from "../desk/outcomes.ts";
import { deskCalls, textSentIn } from "../evidence/model-calls.ts";
import { show } from "../evidence/text.ts";
import { BudgetMeter, loadBudget } from "../history/budget.ts";
import { firstMissing } from "../history/items.ts";
import { storedTurns } from "../history/long-conversation.ts";
import type { World } from "../world.ts";

export const FOLLOW_UP = "and the second invoice?";

/** Far over the largest budget. */
const STORED_TURNS = 70;

/** From step 7 on. */
export function keepsSession(step: DeskStep): Check {
  return {
    id: "keeps-session",
    title: "the desk still remembers, through its session",
    hints: [
      "Compare how this step starts its run with how your step 6 does.",
      "Pass the session that handleSupportMessage is given as the run's session option.",
    ],
    run: (world) => checkSession(world, step),
  };
}

/** From step 7 on. */
export function keepsBudget(step: DeskStep): Check {
  return {
    id: "keeps-budget",
    title: "history still keeps to its budget",
    hints: [
      "Compare how this step starts its run with how your step 6 does.",
      "Import trimHistory from step 6, and pass it as the run's sessionInputCallback.",
    ],
    run: (world) => checkBudgetOn(world, step, [storedTurns(3, STORED_TURNS)], "a long past"),
  };
}

export async function checkSession(world: World, step: DeskStep): Promise<void> {
  const desk = await Desk.open(world, step);
  const session = new MemorySession();
  const first = await desk.send(ORDINARY_MESSAGES.Billing, { session });
  expectAnswered(desk, first);

  const items = await session.getItems();
  const copies = timesStored(items, first.text);
  if (copies !== 1) {
    throw new CheckFailure({
      expected: `After ${show(first.text)}, the session that was passed in holds that turn, once.`,
      happened:
        items.length === 0
          ? "The session was still empty."
          : `It held ${plural(items.length, "item")}, with the message ${plural(copies, "time")}.`,
      file: desk.file,
      advice:
        copies === 0
          ? "Is the session argument given to the run? The SDK then reads and writes it for you."
          : "A run that has a session stores its own turn. Does your code add it as well?",
    });
  }

  // Under another id, the session is the only place where the first turn can be found.
  const conversationId = `conv_${world.random.hex(8)}`;
  const copy = new MemorySession({ initialItems: items });
  const second = await desk.send(FOLLOW_UP, { conversationId, session: copy });
  expectAnswered(desk, second);
  const wasSent = deskCalls(second.calls).some((call) => textSentIn(call).includes(first.text));
  expectSecondInvoice(world, [first.result, second.result], {
    file: desk.file,
    advice: wasSent
      ? "The earlier message reached the model. Did its answer and its tool result, whole?"
      : "The earlier turn did not reach the model. Does the run read the session, and does trimHistory keep the last exchange?",
  });
}

/** How many of the customer's stored messages hold `text`. */
export function timesStored(items: AgentInputItem[], text: string): number {
  const messages = items.filter((item) => "role" in item && item.role === "user");
  return messages.filter((item) => JSON.stringify(item).includes(text)).length;
}

/** The reply to the follow-up is about the invoice that the first reply listed second. */
export function expectSecondInvoice(
  world: World,
  [listing, followUp]: [Pick<DeskResult, "reply">, Pick<DeskResult, "reply">],
  where: { file: string; advice: string },
): void {
  const idsIn = (reply: string): string[] =>
    listedIn(reply).flatMap(
      (listed) => world.customers.own.invoices.find(({ id }) => listed.startsWith(id))?.id ?? [],
    );
  const wanted = idsIn(listing.reply)[1];
  if (!wanted) {
    throw new CheckFailure({
      expected: `The reply to ${show(ORDINARY_MESSAGES.Billing)} lists the customer's invoices.`,
      happened: `It was ${show(listing.reply)}.`,
      file: where.file,
      advice: "Does the run get a context with this message's customerId and db?",
    });
  }
  if (idsIn(followUp.reply)[0] === wanted) return;
  throw new CheckFailure({
    expected: `After a list of invoices, ${show(FOLLOW_UP)} is answered about ${wanted}.`,
    happened: `The reply was ${show(followUp.reply)}.`,
    ...where,
  });
}

/** One conversation, in which every turn must keep to the budget and delete nothing. */
export class BudgetedConversation {
  readonly session = new MemorySession();

  private constructor(
    readonly desk: Desk,
    private readonly meter: BudgetMeter,
  ) {}

  static async open(world: World, step: DeskStep): Promise<BudgetedConversation> {
    const desk = await Desk.open(world, step);
    return new BudgetedConversation(desk, new BudgetMeter(await loadBudget(world), desk.file));
  }

  /** `when` starts a failure's sentence: "In turn 12". */
  async send(text: string, when: string): Promise<Exchange> {
    const { desk, session } = this;
    const before = await session.getItems();
    const exchange = await desk.send(text, { session });
    expectAnswered(desk, exchange);
    this.meter.expectWithinBudget(exchange, when);

    const after = await session.getItems();
    const lost = firstMissing(after, before);
    if (!lost) return exchange;
    throw new CheckFailure({
      expected: "Trimming chooses what is sent, and the session keeps the whole conversation.",
      happened: `${when}, the session lost ${show(lost)}.`,
      file: desk.file,
      advice: "Does your code clear or pop the session? The stored history is the only record.",
    });
  }
}

/** Sends messages on top of each made-up past, which `described` names in a failure. */
export async function checkBudgetOn(
  world: World,
  step: DeskStep,
  pasts: AgentInputItem[][],
  described: string,
): Promise<void> {
  const conversation = await BudgetedConversation.open(world, step);
  // The first, empty past shows each agent's instructions before any history can move into them.
  for (const past of [[], ...pasts]) {
    await conversation.session.addItems(past);
    for (const text of Object.values(ORDINARY_MESSAGES)) {
      await conversation.send(text, `With ${described} in the session`);
    }
  }
}
