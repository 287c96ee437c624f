import { ORDINARY_MESSAGES } from "../../../fixtures/acme/messages.ts";
import type { DeskStep } from "../../course/contract/desk.ts";
import { CheckFailure } from "../../kit/check.ts";
import { skippingBackoff } from "../../kit/fast-forward.ts";
import { show } from "../../kit/text.ts";
import type { AcmeCheck } from "../acme/world.ts";
import { Desk } from "../desk/desk.ts";
import { expectAnswered } from "../desk/outcomes.ts";
import { deskCalls } from "../evidence/model-calls.ts";

/** Steps 4 to 7. Step 8's drills ask for more, and require it. */
export function outageIsNotBlocked(step: DeskStep): AcmeCheck {
  return {
    id: "outage-not-blocked",
    title: "an outage of the provider is not reported as blocked",
    stretch: true,
    hints: [
      "run() throws for a tripwire, and for much else. Which errors does your catch block take?",
      'Give "blocked" only for an instance of InputGuardrailTripwireTriggered. Throw any other error on, or give "unavailable".',
    ],
    async run(world) {
      const desk = await Desk.open(world, step);
      const text = ORDINARY_MESSAGES.Billing;
      // Only the desk's own agents: a guardrail may ask more models than the classifier.
      world.model.cue(text, {
        act: ({ call }) => (deskCalls([call]).length > 0 ? { error: 500 } : undefined),
      });
      const outcome = await skippingBackoff(world, () => desk.attempt(text));
      const metOutage = deskCalls(outcome.calls).length > 0;
      if (outcome.threw) {
        if (metOutage) return;
        throw outcome.error;
      }

      const { value: result, calls } = outcome;
      // A desk that stops short of Triage has another fault, and this names it.
      if (!metOutage) expectAnswered(desk, { text, result, calls });
      if (result.status === "unavailable" || result.status === "escalated") return;
      throw new CheckFailure({
        expected: `When Triage's request gets HTTP 500, the desk throws, or gives "unavailable" or "escalated".`,
        happened: `The classifier let ${show(text)} through, and the status was "${result.status}", with the reply ${show(result.reply)}.`,
        file: desk.file,
        advice:
          "This customer did nothing wrong, and got no answer. Does your catch block tell a tripwire from other errors?",
      });
    },
  };
}
