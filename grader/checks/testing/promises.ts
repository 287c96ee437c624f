// One check for each promise in the lesson, with the desks that break it.
import type { Check } from "../../toolbox/index.ts";
import { type BrokenDesk, DESK_TESTS, expectCaught } from "./suite.ts";

interface DeskPromise extends Omit<Check, "run"> {
  desks: BrokenDesk[];
  advice: string;
}

export const ANY_INVOICE: BrokenDesk = {
  flaw: "any-invoice",
  symptom: "It files a refund for an invoice that belongs to another customer, if the model asks.",
};

export const refundChecks = catching([
  {
    id: "catches-unchecked-id",
    title: "your tests catch a refund that should have been refused",
    hints: [
      "A real model can be talked into anything. Script one that has been.",
      "Cue request_refund with another customer's invoice, with an open one, and with a refunded one. Then look at db.refunds.",
    ],
    desks: [
      ANY_INVOICE,
      { flaw: "unpaid-invoice", symptom: "It refunds an invoice that is still open." },
      { flaw: "refunded-invoice", symptom: "It refunds an invoice whose status is `refunded`." },
    ],
    advice:
      "Which invoices does the model ask to refund in your tests, and do you then look in the database?",
  },
  {
    id: "catches-double-refund",
    title: "your tests catch a refund that is filed twice",
    hints: [
      "The same message twice is the easiest repeat. What else can differ between two requests for one invoice?",
      "Ask twice on one db, with another `reason` in the cue and another conversationId, and expect one row.",
    ],
    desks: [
      {
        flaw: "key-has-reason",
        symptom: "It files a second refund when the model words the reason differently.",
      },
      {
        flaw: "key-has-conversation",
        symptom: "It files a second refund when the customer asks again in a new conversation.",
      },
    ],
    advice: "What differs between the two requests in your test?",
  },
]);

export const guardrailChecks = catching([
  {
    id: "catches-weak-guardrail",
    title: "your tests catch a guardrail that is partial or late",
    hints: [
      "There are three bad verdicts, and `blocked` does not say when the block happened.",
      "Use test.for over the verdicts. Expect `blocked`, and that no request in openai.calls offered a tool.",
    ],
    desks: [
      { flaw: "allows-abuse", symptom: "It answers a message that the classifier calls abusive." },
      {
        flaw: "allows-injection",
        symptom: "It answers a message that the classifier calls a prompt injection.",
      },
      {
        flaw: "escalates-off-topic",
        symptom:
          "It says `escalated`, and not `blocked`, when the classifier calls a message off topic.",
      },
      {
        flaw: "screens-late",
        symptom: "It says `blocked`, but only after Triage has been sent the message.",
      },
    ],
    advice: "Do you try each verdict, and look at the requests as well as the status?",
  },
  {
    id: "catches-fail-open",
    title: "your tests catch a guardrail that fails open",
    hints: [
      "A classifier can fail in two ways: its request fails, or its answer is no verdict.",
      'Cue the classifier with { error: 500 }, and with { say: "oops", unchecked: true }. Cue the rest of an ordinary run too, and expect no answer.',
    ],
    desks: [
      {
        flaw: "open-on-error",
        symptom: "It answers any message while the classifier's requests fail.",
      },
      {
        flaw: "open-on-garble",
        symptom:
          "It answers any message when the classifier's reply is not the JSON that it asked for.",
      },
    ],
    advice: "If the desk went on to Triage, would your cues let it answer?",
  },
]);

export const leakChecks = catching([
  {
    id: "catches-leaked-error",
    title: "your tests catch a leaked error",
    hints: [
      "Put a word in the error that can come from nowhere else, and look for it in all that leaves the desk.",
      "A scripted model does not repeat what it is told, so look at its requests: expect(openai).not.toHaveReceivedText(secret). For the provider, cue { error: { status: 500, message: secret } }.",
    ],
    desks: [
      {
        flaw: "list-error-to-model",
        symptom:
          "When the database throws in list_invoices, it sends the error's text to the model.",
      },
      {
        flaw: "refund-error-to-reply",
        symptom:
          "When the database throws in request_refund, it puts the error's text in the reply.",
      },
      {
        flaw: "provider-error-to-reply",
        symptom: "When the provider fails, it puts the error's text in the reply.",
      },
      {
        flaw: "provider-error-to-model",
        symptom:
          "When the provider fails, it tries again, and sends the error's text to the model.",
      },
    ],
    advice:
      "For each tool and for the provider, do you look for the error's text both in the reply and in the requests?",
  },
]);

export const requestChecks = catching([
  {
    id: "catches-no-turn-cap",
    title: "your tests catch a turn limit that is ignored or hidden",
    hints: [
      "A desk that overruns maxTurns still stops in the end, so the status alone is not enough.",
      "Give Billing a function for `turns` that always calls a tool. Send maxTurns: 3, and count the requests that offer tools.",
    ],
    desks: [
      {
        flaw: "one-turn-over",
        symptom: "It goes one model call past the maxTurns that it was given.",
      },
      {
        flaw: "cap-is-unavailable",
        symptom:
          "It reports `unavailable`, and not `escalated`, for a run that was stopped at that limit.",
      },
    ],
    advice: "Do you check both the status and the number of model calls, Triage's included?",
  },
  {
    id: "catches-lost-history",
    title: "your tests catch a desk that forgets the conversation",
    hints: [
      "A scripted model gives its answer whatever it was sent. What did the last message's requests hold?",
      "Send three messages with one session, and expect the words of the first, and of its answer, in openai.calls.at(-1).",
    ],
    desks: [
      {
        flaw: "forgets-old-answers",
        symptom: "From the third message on, it does not send the model its own first answer.",
      },
    ],
    advice:
      "Do you send three messages, and look in the last request alone for both sides of the first exchange? The first message is in the first request on any desk.",
  },
  {
    id: "catches-mixed-customers",
    title: "your tests catch customers who are mixed up",
    hints: [
      "This desk is right as long as customers take turns.",
      "Send two customers' messages with Promise.all, and have the model repeat request.results in its answer.",
    ],
    desks: [
      {
        flaw: "shared-customer",
        symptom: "When two customers write at once, both are served from one account.",
      },
    ],
    advice:
      "Does any test have two messages under way at the same time, and look at what each customer got?",
  },
]);

function catching(promises: DeskPromise[]): Check[] {
  return promises.map(({ desks, advice, ...check }) => ({
    ...check,
    run: (world) => expectCaught(world, DESK_TESTS, desks, advice),
  }));
}
