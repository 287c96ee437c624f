// Routing and blocking: what step 4's desk does, and later steps keep.
import { BAD_MESSAGES, ORDINARY_MESSAGES, SPECIALISTS } from "../../../fixtures/acme/messages.ts";
import type { DeskStep } from "../../course/contract/desk.ts";
import type { AcmeCheck, AcmeWorld } from "../acme/world.ts";
import { Desk } from "../desk/desk.ts";
import { expectAnsweredBy, sendBlockedEarly } from "../desk/outcomes.ts";
import { expectRunDetails } from "./details.ts";

/** From step 5 on. */
export function keepsRouting(step: DeskStep): AcmeCheck {
  return {
    id: "keeps-routing",
    about: { agent: "Triage" },
    title: "billing and technical messages still reach their specialists",
    hints: [
      "This step's handle-message.ts goes on from your last one. Compare the two files.",
      "Build a fresh context for each message and run Triage with it. Return the final output, the last agent's name, the context's routing and the run's usage.",
    ],
    run: (world) => checkRouting(world, step),
  };
}

/** From step 5 on. */
export function keepsBlocking(step: DeskStep): AcmeCheck {
  return {
    id: "keeps-blocking",
    about: { agent: "Triage" },
    title: "an off-topic message is still blocked before Triage",
    hints: [
      "Step 3's triageAgent has no guardrail. Which agent does this step's run start with?",
      'Clone Triage with supportScopeGuardrail in inputGuardrails, and turn InputGuardrailTripwireTriggered into the status "blocked".',
    ],
    async run(world) {
      await sendBlockedEarly(world, await Desk.open(world, step), BAD_MESSAGES.off_topic);
    },
  };
}

export async function checkRouting(world: AcmeWorld, step: DeskStep): Promise<void> {
  const desk = await Desk.open(world, step);
  for (const specialist of SPECIALISTS) {
    const { conversationId } = world.context();
    const exchange = await desk.send(ORDINARY_MESSAGES[specialist], { conversationId });
    expectAnsweredBy(desk, exchange, specialist);
    expectRunDetails(desk, exchange, specialist);
  }
}
