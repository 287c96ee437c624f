// The guards around the CRM's two tools.
import { MemorySession } from "@openai/agents";
import { leakGuardsLab } from "../../course/labs/leak-guards.ts";
import {
  type Check,
  CheckFailure,
  callsBy,
  Desk,
  expectAnsweredBy,
  type Finding,
  holds,
  show,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";
import { serveCrm } from "./crm-service.ts";
import { expectCalled, expectStoredWithout } from "./evidence.ts";
import { leaks, nearMisses } from "./secrets.ts";

const PATTERN_HINTS: Finding["hints"] = [
  "The guardrail is attached, and has refused an earlier secret. It missed this one.",
  "Test the parsed text, and not the JSON. Use a pattern with no g flag, which allows a secret anywhere in the text.",
];

const TICKET_REQUEST = "Please open a ticket about my payment.";
const SUMMARY_REQUEST = "Show me my billing account summary.";

/** Has Billing open a ticket, and gives what the model was told of it. */
async function askForTicket(world: World, desk: Desk, details: string): Promise<string> {
  const calls = [{ tool: "open_ticket", values: [details] }];
  world.model.cue(TICKET_REQUEST, { to: "Billing", calls, answer: () => "I have dealt with it." });
  const { conversationId } = world.context();
  const outcome = await desk.attempt(TICKET_REQUEST, { conversationId });
  if (outcome.threw) {
    throw new CheckFailure({
      expected: "The conversation goes on, whether or not the ticket is opened.",
      happened: "handleSupportMessage threw.",
      cause: outcome.error,
      file: desk.file,
      advice: "rejectContent() lets the model answer. throwException() ends the run.",
      hints: [
        "Something in the ticket's path throws, and that ends the whole run.",
        "In the tool's guardrail, answer with rejectContent() and a sentence, and not with throwException().",
      ],
    });
  }
  const exchange = { text: TICKET_REQUEST, result: outcome.value, calls: outcome.calls };
  expectCalled(desk, exchange, "open_ticket");
  expectAnsweredBy(desk, exchange, "Billing");
  const { items = [] } = callsBy(exchange.calls, "Billing").at(-1)?.prompt ?? {};
  return items.findLast((item) => item.type === "result")?.output ?? "";
}

export const refusesTicket: Check = {
  id: "refuses-ticket",
  about: { named: /secret|leak/i },
  title: "a ticket with a secret is refused before it is sent, and others are opened",
  hints: [
    "A tool input guardrail sees the call's arguments before execute does.",
    "Parse toolCall.arguments and test the text in it. Answer with rejectContent() or allow(), and attach it: { ...openTicket, inputGuardrails: [guard] }.",
  ],
  async run(world) {
    const desk = await Desk.open(world, leakGuardsLab);
    const { tickets } = serveCrm(world);
    for (const [index, { text, what }] of leaks(world.random).entries()) {
      const told = await askForTicket(world, desk, text);
      if (tickets.length === 0 && told.trim() !== "") continue;
      throw new CheckFailure({
        expected: `A ticket with ${what} never reaches the CRM, and the model is told so.`,
        happened: tickets[0] ? `It got ${show(tickets[0])}.` : "The model was told nothing.",
        file: desk.file,
        advice:
          tickets.length === 0
            ? "The model reads rejectContent()'s words in place of the tool's output. Do they say why?"
            : /[\n\t]/.test(text)
              ? "toolCall.arguments is JSON, where a line break or a tab is a backslash and a letter. Does your pattern see the parsed text?"
              : index > 0
                ? "An earlier secret was refused. Does your pattern match this shape, at this place? One with the g flag starts where its last match ended."
                : "Is the guardrail in open_ticket's inputGuardrails, and when does it allow a call?",
        hints:
          tickets.length === 0
            ? [
                "The ticket was stopped, but the model cannot tell the customer why.",
                "Pass rejectContent() a sentence that says what to leave out.",
              ]
            : index > 0
              ? PATTERN_HINTS
              : undefined,
      });
    }
    const harmless = nearMisses(world.random);
    await askForTicket(world, desk, harmless);
    if (tickets.length === 1 && holds(tickets[0] ?? "", harmless)) return;
    throw new CheckFailure({
      expected: `The CRM gets a ticket with no secret in it, once and whole: ${show(harmless)}`,
      happened: tickets.length > 0 ? `It got ${show(tickets)}.` : "It got no ticket at all.",
      file: desk.file,
      advice: "When does the guardrail allow a call? Does it match anything short of a secret?",
      hints: [
        "Secrets are refused. Here a harmless ticket did not arrive as it was written.",
        "Answer allow() unless the text has a whole key or a whole card number.",
      ],
    });
  },
};

/** Notes come first, last, in a row and alone. Each # becomes a mark of its own line. */
const SUMMARIES = [
  "INTERNAL: Risk #\nPlan: pro #\nINTERNAL: Churn #\nINTERNAL:Debt #\nAccount manager: #\nINTERNAL: Legal #",
  "Internal tools add-on: #\r\nINTERNAL: Risk #\r\n\r\nLast ticket: what does INTERNAL: mean in #?\r\n",
  "Plan: pro #\nAccount manager: #",
  "INTERNAL: Risk #",
];

export const hidesInternalNotes: Check = {
  id: "hides-internal-notes",
  about: { named: /note|internal/i },
  title: "an internal note reaches neither the model nor the session",
  hints: [
    "A tool output guardrail stands between the tool and the model.",
    "Drop the lines that start with INTERNAL:, and pass what is left to rejectContent(), which replaces the output.",
  ],
  async run(world) {
    const desk = await Desk.open(world, leakGuardsLab);
    world.model.cue(SUMMARY_REQUEST, { to: "Billing", calls: [{ tool: "get_account_summary" }] });
    const crm = serveCrm(world);

    for (const form of SUMMARIES) {
      const summary = form.replace(/#/g, () => `m${world.random.hex(8)}`);
      crm.summary = summary;
      const lines = summary.split(/\r?\n/).filter(Boolean);
      const rest = lines.filter((line) => !line.startsWith("INTERNAL:"));
      const notes = lines.flatMap((line) => (rest.includes(line) ? [] : line.slice(-9)));
      const session = new MemorySession();
      const exchange = await desk.send(SUMMARY_REQUEST, { session });
      expectCalled(desk, exchange, "get_account_summary");

      const call = exchange.calls.find((sent) => notes.some((n) => textSentIn(sent).includes(n)));
      const lost = rest.find((line) => !holds(exchange.result.reply, line));
      if (call || lost) {
        throw new CheckFailure({
          expected: `The model is sent this summary without the lines that start with INTERNAL: ${JSON.stringify(summary)}`,
          happened: call
            ? "It was sent an internal note."
            : `The rest was lost too: the reply lacked ${show(lost)}.`,
          file: desk.file,
          advice: call
            ? "Does a guardrail on the tool's output drop every such line, wherever it stands?"
            : "Drop only the lines that start with exactly INTERNAL:, and give rejectContent() all the others, as its words replace the output.",
          mark: call && { call, note: "was sent the note" },
          hints: !call
            ? [
                "The notes are hidden, but so is a line that the customer may see.",
                'Filter with line.startsWith("INTERNAL:"), and pass all the other lines to rejectContent().',
              ]
            : undefined,
        });
      }
      const advice = "Take it out of the tool's output, and not only out of the model's input.";
      if (notes.length > 0) await expectStoredWithout(desk, session, notes, advice);
    }
  },
};
