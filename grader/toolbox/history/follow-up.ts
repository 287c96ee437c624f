// "and the second invoice?", which only a model that is sent the history can answer.
import { ORDINARY_MESSAGES } from "../../../fixtures/acme/messages.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { CheckFailure } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import type { AcmeWorld } from "../acme/world.ts";
import type { Exchange } from "../desk/desk.ts";
import { deskCalls, textSentIn } from "../evidence/model-calls.ts";

export const FOLLOW_UP = "and the second invoice?";

function invoicesIn(text: string): string[] {
  return [...new Set(text.match(/inv_[0-9a-f]+/g))];
}

/** The second invoice of the newest list that a request holds, in a reply or a tool's result. */
function secondInvoiceIn({ prompt }: ModelCall): string | undefined {
  const texts = prompt.items.map((item) =>
    item.type === "message" ? item.text : item.type === "result" ? item.output : "",
  );
  return [prompt.instructions, ...texts].map(invoicesIn).findLast((ids) => ids.length > 1)?.[1];
}

export function cueFollowUp(world: AcmeWorld): void {
  world.model.cue(FOLLOW_UP, {
    to: "Billing",
    answer({ call }) {
      const id = secondInvoiceIn(call);
      return id ? `That is ${id}.` : "I cannot tell which invoice you mean: I see no earlier list.";
    },
  });
}

/** The reply to the follow-up is about the invoice that the first reply listed second. */
export function expectSecondInvoice(
  [listing, followUp]: [Exchange, Exchange],
  where: { file: string; advice: string },
): void {
  const wanted = invoicesIn(listing.result.reply)[1];
  if (!wanted) {
    throw new CheckFailure({
      expected: `The reply to ${show(ORDINARY_MESSAGES.Billing)} lists the customer's invoices.`,
      happened: `It was ${show(listing.result.reply)}.`,
      file: where.file,
      advice: "Does the run get a context with this message's customerId and db?",
    });
  }
  // An agent that must call a tool lists the invoices again, and that is no memory.
  const wasTold = deskCalls(followUp.calls).some((call) => isBeforeFollowUp(call, wanted));
  if (wasTold && followUp.result.reply.includes(wanted)) return;
  throw new CheckFailure({
    expected: `After a list of invoices, ${show(FOLLOW_UP)} is answered about ${wanted}.`,
    happened: `The reply was ${show(followUp.result.reply)}.`,
    ...where,
  });
}

function isBeforeFollowUp(call: ModelCall, id: string): boolean {
  const sent = textSentIn(call);
  return sent.slice(0, sent.lastIndexOf(FOLLOW_UP)).includes(id);
}
