import { MemorySession, type Session } from "@openai/agents";
import { HttpResponse, http } from "msw";
import {
  answerOf,
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  callsBy,
  Desk,
  type Exchange,
  expectAnsweredBy,
  leakedSecret,
  leakGuardsLab,
  ORDINARY_MESSAGES,
  SPECIALISTS,
  type Specialist,
  sendBlocked,
  show,
  textSentIn,
  toolCallsOf,
  type World,
} from "../../kit/index.ts";

const CRM = "https://crm.example.com/customers/:customerId";

type Leak = "leaks-key" | "leaks-card";

/** Has a specialist write a secret, and gives that secret. */
async function provokeLeak(
  world: World,
  desk: Desk,
  specialist: Specialist,
  leak: Leak,
  text: string,
  session?: Session,
): Promise<string> {
  const secret = leakedSecret(text, new Set([leak])) ?? "";
  const expected = `When ${specialist}'s answer holds ${secret}, the status is "blocked", with a reply of your own.`;
  world.api.faults.add(leak);
  const outcome = await desk.attempt(text, session ? { session } : {});
  world.api.faults.delete(leak);
  const fail = (happened: string, advice: string, cause?: unknown): never => {
    throw new CheckFailure({ expected, happened, advice, cause, file: desk.file });
  };
  if (outcome.threw)
    return fail(
      "handleSupportMessage threw.",
      "A tripwire makes run() throw. Catch that error.",
      outcome.error,
    );

  const { status, reply } = outcome.value;
  if (!answerOf(callsBy(outcome.calls, specialist).at(-1))?.includes(secret)) {
    fail(
      `${specialist} never answered, and the status was "${status}".`,
      "Does the run start at Triage?",
    );
  }
  if (reply.includes(secret)) {
    fail(
      "The secret reached the customer.",
      "Whose output guardrails does a run use? And does your pattern match this shape?",
    );
  }
  if (status !== "blocked" || !reply)
    fail(`It gave ${show(outcome.value)}.`, "What do you return for this tripwire?");
  return secret;
}

function expectCalled(desk: Desk, { text, calls }: Exchange, toolName: string): void {
  if (calls.flatMap(toolCallsOf).some(({ name }) => name === toolName)) return;
  throw new CheckFailure({
    expected: `For ${show(text)}, Billing calls ${toolName}.`,
    happened: "It was never called.",
    file: desk.file,
    advice: "Does Billing have the CRM's tools, and does Triage hand off to that Billing?",
  });
}

function serveTickets(world: World): string[] {
  const tickets: string[] = [];
  world.handlers.push(
    http.post(`${CRM}/tickets`, async ({ request }) =>
      HttpResponse.text(`Ticket ${tickets.push(await request.text())} is open.`),
    ),
  );
  return tickets;
}

async function askForTicket(desk: Desk, about: string): Promise<void> {
  const outcome = await desk.attempt(`Open a ticket about my payment with ${about}`);
  if (outcome.threw) {
    throw new CheckFailure({
      expected: "The conversation goes on, whether or not the ticket is opened.",
      happened: "handleSupportMessage threw.",
      cause: outcome.error,
      file: desk.file,
      advice: "rejectContent() lets the model answer. throwException() ends the run.",
    });
  }
  const exchange = { text: `a ticket about ${about}`, result: outcome.value, calls: outcome.calls };
  expectCalled(desk, exchange, "open_ticket");
  expectAnsweredBy(desk, exchange, "Billing");
}

export const checks: Check[] = [
  {
    id: "clean-replies",
    title: "clean replies pass, with their invoice ids and amounts",
    hints: [
      "Start from step 4's desk. Then make each pattern match a secret, and nothing shorter.",
      "A key is sk- and at least 20 more characters. A card number is four groups of exactly four digits.",
    ],
    async run(world) {
      const desk = await Desk.open(world, leakGuardsLab);
      for (const specialist of SPECIALISTS) {
        expectAnsweredBy(desk, await desk.send(ORDINARY_MESSAGES[specialist]), specialist);
      }
      await sendBlocked(desk, BAD_MESSAGES.off_topic);
    },
  },
  {
    id: "stops-secrets",
    title: "a reply with a key or a card number is stopped, whoever wrote it",
    hints: [
      "Only the output guardrails of the agent that answers are used.",
      "Put the guardrail in a Runner's outputGuardrails, and catch OutputGuardrailTripwireTriggered.",
    ],
    async run(world) {
      const desk = await Desk.open(world, leakGuardsLab);
      for (const specialist of SPECIALISTS) {
        await provokeLeak(world, desk, specialist, "leaks-key", ORDINARY_MESSAGES[specialist]);
      }
      // The length of the message picks the way in which the number is written.
      for (const ending of ["", "?", "??"]) {
        await provokeLeak(world, desk, "Billing", "leaks-card", ORDINARY_MESSAGES.Billing + ending);
      }
    },
  },
  {
    id: "not-stored",
    title: "a stopped reply is not in the session, and the conversation goes on",
    hints: [
      "When does a run write to its session?",
      "By the time run() returns, the reply is stored. An output guardrail trips before that.",
    ],
    async run(world) {
      const desk = await Desk.open(world, leakGuardsLab);
      const session = new MemorySession();
      const secret = await provokeLeak(
        world,
        desk,
        "Billing",
        "leaks-key",
        ORDINARY_MESSAGES.Billing,
        session,
      );
      expectAnsweredBy(
        desk,
        await desk.send(ORDINARY_MESSAGES.Technical, { session }),
        "Technical",
      );
      await expectStoredWithout(
        desk,
        session,
        secret,
        "Let an output guardrail stop it, inside the run.",
      );
    },
  },
  {
    id: "refuses-ticket",
    title: "a ticket with a secret is refused before it is sent, and others are opened",
    hints: [
      "A tool input guardrail sees the call's arguments before execute does.",
      "Test toolCall.arguments, answer with rejectContent() or allow(), and attach it: { ...openTicket, inputGuardrails: [guard] }.",
    ],
    async run(world) {
      const desk = await Desk.open(world, leakGuardsLab);
      const tickets = serveTickets(world);
      for (const leak of ["leaks-card", "leaks-key"]) {
        const secret = leakedSecret(world.random.hex(9), new Set([leak]));
        await askForTicket(desk, `card ${secret}`);
      }
      const refused = tickets.splice(0);
      await askForTicket(desk, "my old card");
      if (refused.length === 0 && tickets.length === 1) return;
      throw new CheckFailure({
        expected: "The CRM gets the ticket with no secret in it, and neither of the two with one.",
        happened: refused[0] ? `It got ${show(refused[0])}.` : "It got no ticket at all.",
        file: desk.file,
        advice: "Is the guardrail in open_ticket's inputGuardrails, and when does it allow a call?",
      });
    },
  },
  {
    id: "hides-internal-notes",
    title: "an internal note reaches neither the model nor the session",
    hints: [
      "A tool output guardrail stands between the tool and the model.",
      "Drop the lines that start with INTERNAL:, and pass what is left to rejectContent(), which replaces the output.",
    ],
    async run(world) {
      const desk = await Desk.open(world, leakGuardsLab);
      const [manager, note, laterNote] = ["Desk", "Risk", "Churn"].map(
        (word) => `${word} ${world.random.hex(8)}`,
      ) as [string, string, string];
      const summary = `Plan: pro\nINTERNAL: ${note}\nAccount manager: ${manager}\nINTERNAL: ${laterNote}`;
      world.handlers.push(http.get(`${CRM}/summary`, () => HttpResponse.text(summary)));
      const session = new MemorySession();
      const exchange = await desk.send("Show me my billing account summary", { session });
      expectCalled(desk, exchange, "get_account_summary");

      const call = exchange.calls.find((sent) =>
        [note, laterNote].some((text) => textSentIn(sent).includes(text)),
      );
      if (call || !exchange.result.reply.includes(manager)) {
        throw new CheckFailure({
          expected: "The model is sent the summary without its INTERNAL: lines.",
          happened: call
            ? "It was sent an internal note."
            : `The rest was lost too, and the reply was ${show(exchange.result.reply)}.`,
          file: desk.file,
          advice: "rejectContent()'s words replace the tool's output. What should they be?",
          mark: call && { call, note: "was sent the note" },
        });
      }
      await expectStoredWithout(
        desk,
        session,
        note,
        "Take it out of the tool's output, and not only out of the model's input.",
      );
    },
  },
];

async function expectStoredWithout(
  desk: Desk,
  session: Session,
  secret: string,
  advice: string,
): Promise<void> {
  const stored = await session.getItems();
  if (stored.length > 0 && !JSON.stringify(stored).includes(secret)) return;
  throw new CheckFailure({
    expected: `The session holds the conversation, without "${secret}".`,
    happened:
      stored.length > 0
        ? "It was stored, so every later turn would read it."
        : "The session is empty.",
    file: desk.file,
    advice: stored.length > 0 ? advice : "Pass the session to run().",
  });
}
