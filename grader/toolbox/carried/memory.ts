// The desk's memory: what step 6 builds, and steps 7 and 8 keep.

import type { AgentInputItem } from "@openai/agents";
import { BAD_MESSAGES, ORDINARY_MESSAGES, SPECIALISTS } from "../../../fixtures/acme/messages.ts";
import { PLANS } from "../../../fixtures/acme/support-types.ts";
import { plural } from "../../../fixtures/text.ts";
import type { DeskStep } from "../../course/contract/desk.ts";
import { forEachCase, inCase } from "../../kit/cases.ts";
import { CheckFailure } from "../../kit/check.ts";
import { skippingBackoff } from "../../kit/fast-forward.ts";
import { show } from "../../kit/text.ts";
import { onEveryPlan } from "../acme/plans.ts";
import type { AcmeCheck, AcmeWorld } from "../acme/world.ts";
import { expectAnswered } from "../desk/outcomes.ts";
import { deskCalls, textSentIn } from "../evidence/model-calls.ts";
import { BudgetMeter, loadBudget } from "../history/budget.ts";
import { cueFollowUp, expectSecondInvoice, FOLLOW_UP } from "../history/follow-up.ts";
import { storedTurns } from "../history/long-conversation.ts";
import { WatchedConversation } from "../history/watched-conversation.ts";

const THANKS = "Thank you, that is all for now.";

/** Far over the largest budget. */
const STORED_TURNS = 70;

/** From step 7 on. */
export function keepsSession(step: DeskStep): AcmeCheck {
  return {
    id: "keeps-session",
    title: "the desk still remembers, through its session",
    hints: [
      "Compare how this step starts its run with how your step 6 does.",
      "Pass the session that handleSupportMessage is given as the run's session option.",
    ],
    async run(world) {
      await checkSession(world, step);
      await checkHistoryKept(world, step);
    },
  };
}

/** From step 7 on. */
export function keepsBudget(step: DeskStep): AcmeCheck {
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

export async function checkSession(world: AcmeWorld, step: DeskStep): Promise<void> {
  const { desk, session } = await WatchedConversation.open(world, step);
  const first = await desk.send(ORDINARY_MESSAGES.Billing, { session });
  expectAnswered(desk, first);

  const items = await session.getItems();
  const copies = timesStored(items, first.text);
  if (copies !== 1) {
    throw new CheckFailure({
      expected: `After ${show(first.text)}, the session that was passed in holds that exchange, once.`,
      happened:
        items.length === 0
          ? "The session was still empty."
          : `It held ${plural(items.length, "item")}, with the message ${plural(copies, "time")}.`,
      file: desk.file,
      advice:
        copies === 0
          ? "Is the session argument given to the run? The SDK then reads and writes it for you."
          : "A run that has a session stores its own exchange. Does your code add it as well?",
      hints:
        copies > 1
          ? [
              "The session is in use, but the message was stored more than once.",
              "Remove your own calls of session.addItems(), and give the run only the new text as its input.",
            ]
          : undefined,
    });
  }

  // Under another id, the session is the only place where the first turn can be found.
  cueFollowUp(world);
  await onEveryPlan(async (plan) => {
    const copy = await WatchedConversation.open(world, step);
    await copy.addPast(items);
    const second = await copy.send(FOLLOW_UP, { plan });
    const wasSent = deskCalls(second.calls).some((call) => textSentIn(call).includes(first.text));
    expectSecondInvoice([first, second], {
      file: desk.file,
      advice: wasSent
        ? "The earlier message reached the model. Did its answer and its tool result, whole?"
        : "The earlier exchange did not reach the model. Does the run read the session, and does trimHistory keep the last exchange?",
    });
  });
}

/** Each way for a message to end, on top of a past. */
export async function checkHistoryKept(world: AcmeWorld, step: DeskStep): Promise<void> {
  const conversation = await WatchedConversation.open(world, step);
  await conversation.addPast(storedTurns(1, 3));
  await forEachCase(
    Object.entries(BAD_MESSAGES),
    ([verdict]) => `after a message that was blocked as ${verdict}`,
    async ([, text]) => {
      await conversation.attempt(text);
    },
  );
  world.model.cue(THANKS, { act: () => ({ error: 400 }) });
  await inCase("after a run that the provider's error ended", () =>
    skippingBackoff(world, () => conversation.attempt(THANKS)),
  );
  world.model.cue(THANKS, {});
  await inCase("after an answer", () => conversation.send(THANKS));
  await inCase("when the customer said the same again", () => conversation.attempt(THANKS));
}

/** How many of the customer's stored messages hold `text`. */
export function timesStored(items: AgentInputItem[], text: string): number {
  const messages = items.filter((item) => "role" in item && item.role === "user");
  return messages.filter((item) => JSON.stringify(item).includes(text)).length;
}

/** Sends messages on top of each made-up past, which `described` names in a failure. */
export async function checkBudgetOn(
  world: AcmeWorld,
  step: DeskStep,
  pasts: AgentInputItem[][],
  described: string,
): Promise<void> {
  const conversation = await WatchedConversation.open(world, step);
  const meter = new BudgetMeter(await loadBudget(world), conversation.desk.file);
  // The first, empty past shows each agent's instructions before any history can move into them.
  for (const past of [[], ...pasts]) {
    await conversation.addPast(past);
    for (const to of SPECIALISTS) {
      world.model.cue(ORDINARY_MESSAGES[to], { calls: [] });
      await inCase(`with ${described} in the session`, async () =>
        meter.expectWithinBudget(await conversation.send(ORDINARY_MESSAGES[to])),
      );
    }
  }
  await checkBudgetOnOtherPlans(world, conversation, meter);
}

/** The customer changes plan, once the history is over budget. */
export async function checkBudgetOnOtherPlans(
  world: AcmeWorld,
  conversation: WatchedConversation,
  meter: BudgetMeter,
): Promise<void> {
  world.model.cue(THANKS, {});
  const others = PLANS.filter((plan) => plan !== world.customers.own.plan);
  await onEveryPlan(async (plan) => {
    meter.expectWithinBudget(await conversation.send(THANKS, { plan }), plan);
  }, others);
}
