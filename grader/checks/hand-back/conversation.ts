// The messages of this lab, what each means to the model, and the path that each must take.
import { handBackLab } from "../../course/labs/hand-back.ts";
import {
  type Caller,
  CheckFailure,
  callerOf,
  Desk,
  type DeskArgs,
  deskCalls,
  type Exchange,
  expectAnsweredBy,
  listCall,
  type ModelRequest,
  ORDINARY_MESSAGES,
  type Specialist,
  show,
  statusCall,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";

export const CHANGE_TO: Record<Specialist, string> = {
  Billing: "Thanks. Now I would like to see what I have paid.",
  Technical: "Thanks, and my webhooks are failing.",
};

export const FOLLOW_UPS: Record<Specialist, string> = {
  Billing: "and the second invoice?",
  Technical: "and what did you say its state was?",
};

/** Billing names only so many invoices, so any other in a request has come from its tool. */
const INVOICES_NAMED = 2;

function invoicesIn({ call }: ModelRequest): string[] {
  return [...new Set(textSentIn(call).match(/inv_[0-9a-f]{8}/g))];
}

export function nameNewestInvoices(request: ModelRequest): string {
  return `Your newest invoices: ${invoicesIn(request).slice(0, INVOICES_NAMED).join(", ") || "none"}.`;
}

function recallStatus({ items }: ModelRequest): string {
  const said = items.filter((item) => item.type !== "message" || item.role !== "user");
  const status = JSON.stringify(said).match(/operational|degraded|outage/gi);
  return status ? `I said: ${status.join(", ")}.` : "I cannot see what I said before.";
}

export async function openDesk(world: World): Promise<Desk> {
  const { model } = world;
  for (const text of [ORDINARY_MESSAGES.Billing, CHANGE_TO.Billing]) {
    model.cue(text, { to: "Billing", calls: [listCall()], answer: nameNewestInvoices });
  }
  model.cue(CHANGE_TO.Technical, { to: "Technical", calls: [statusCall("webhooks")] });
  model.cue(FOLLOW_UPS.Technical, { to: "Technical", answer: recallStatus });
  model.cue(FOLLOW_UPS.Billing, {
    to: "Billing",
    answer: (request) => `The second is ${invoicesIn(request)[1] ?? "one that I cannot see"}.`,
  });
  return Desk.open(world, handBackLab);
}

const START_AT_HOLDER = "Start the run at the lastAgent of the conversation's previous one.";

/** For a run that started at the right agent, and then went astray. */
function handoffAdvice(first: Caller): string {
  const start =
    first === "Triage"
      ? "The run rightly starts at Triage."
      : `The run rightly starts at ${first}, which needs a handoff to Triage.`;
  return `${start} Triage's own handoffs must lead to your clones, and a count of handoffs starts anew with each message.`;
}

/** Sends a message, and sees that it went through exactly these agents. `advice` is for a wrong start. */
export async function sendVia(
  desk: Desk,
  text: string,
  path: Caller[],
  advice: string,
  overrides?: Partial<DeskArgs>,
): Promise<Exchange> {
  const exchange = await desk.send(text, overrides);
  const taken = deskCalls(exchange.calls)
    .map(callerOf)
    .filter((caller, index, all) => caller !== all[index - 1]);
  if (taken.join() !== path.join()) {
    throw new CheckFailure({
      expected: `${show(text)} goes to ${path.join(", then ")}.`,
      happened: `It went to ${taken.join(", then ") || "no agent"}, and was ${exchange.result.status}.`,
      file: desk.file,
      advice: !taken[0]
        ? "Does the guardrail let it through? If a catch block chose this status, print the error that it caught."
        : taken[0] === path[0]
          ? handoffAdvice(taken[0])
          : advice,
      hints: !taken[0]
        ? [
            "No agent was asked, so the run ended before any routing.",
            'Log the error in your catch block with console.error, and read it under "Your code printed".',
          ]
        : taken[0] === path[0]
          ? [
              "The run starts at the right agent, so look at the handoffs.",
              "Give each specialist's clone a handoff to your Triage, and that Triage handoffs to the two clones. Start any count of handoffs at 0 for each message.",
            ]
          : [
              "The run started at the wrong agent.",
              "Keep result.lastAgent in a Map by conversation id, and start there, or at Triage if there is none. A blocked message changes nothing.",
            ],
    });
  }
  expectAnsweredBy(desk, exchange, path.at(-1) as Specialist);
  return exchange;
}

export function begin(
  desk: Desk,
  specialist: Specialist,
  overrides?: Partial<DeskArgs>,
): Promise<Exchange> {
  const advice =
    "A conversation that nobody holds yet starts at Triage. Do you remember the holder for each conversation id?";
  return sendVia(desk, ORDINARY_MESSAGES[specialist], ["Triage", specialist], advice, overrides);
}

export function changeSubject(
  desk: Desk,
  to: Specialist,
  text = CHANGE_TO[to],
  overrides?: Partial<DeskArgs>,
): Promise<Exchange> {
  const from = to === "Billing" ? "Technical" : "Billing";
  return sendVia(desk, text, [from, "Triage", to], START_AT_HOLDER, overrides);
}

export function followUp(
  desk: Desk,
  specialist: Specialist,
  text = FOLLOW_UPS[specialist],
  overrides?: Partial<DeskArgs>,
): Promise<Exchange> {
  return sendVia(desk, text, [specialist], START_AT_HOLDER, overrides);
}
