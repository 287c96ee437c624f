import {
  BAD_MESSAGES,
  type Caller,
  type Check,
  CheckFailure,
  callerOf,
  callsBy,
  Desk,
  type DeskArgs,
  deskCalls,
  type Exchange,
  expectAnsweredBy,
  expectTriageNotCalled,
  handBackLab,
  ORDINARY_MESSAGES,
  SPECIALISTS,
  type Specialist,
  sendBlocked,
  show,
  textSentIn,
  type World,
} from "../../kit/index.ts";

const MAX_HANDOFFS = 5;
const GENEROUS_TURNS = 12;

const CHANGE_TO: Record<Specialist, string> = {
  Billing: "Thanks. Now can you show me my invoices?",
  Technical: "Thanks, and my webhooks are failing.",
};

/** Sends a message, and sees that it went through exactly these agents. */
async function sendVia(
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
      advice,
    });
  }
  expectAnsweredBy(desk, exchange, path.at(-1) as Specialist);
  return exchange;
}

function begin(
  desk: Desk,
  specialist: Specialist,
  overrides?: Partial<DeskArgs>,
): Promise<Exchange> {
  const advice =
    "A conversation that nobody holds yet starts at Triage. Do you remember the holder for each conversation id?";
  return sendVia(desk, ORDINARY_MESSAGES[specialist], ["Triage", specialist], advice, overrides);
}

function changeSubject(desk: Desk, from: Specialist, to: Specialist): Promise<Exchange> {
  const advice = `The run starts at ${from}, which needs a handoff to Triage. Triage's own handoffs must lead to your clones, and a count of handoffs starts anew with each message.`;
  return sendVia(desk, CHANGE_TO[to], [from, "Triage", to], advice);
}

function followUp(desk: Desk, text: string, specialist: Specialist): Promise<Exchange> {
  return sendVia(
    desk,
    text,
    [specialist],
    "Start the run at the lastAgent of the conversation's previous one.",
  );
}

async function openAtBilling(world: World): Promise<Desk> {
  const desk = await Desk.open(world, handBackLab);
  await begin(desk, "Billing");
  return desk;
}

function expectNoBillingResults(desk: Desk, { text, calls }: Exchange, advice: string): void {
  for (const call of callsBy(calls, "Technical")) {
    const hasResult = call.prompt.items.some(
      (item) => item.type === "result" && /inv_\w+/.test(item.output),
    );
    if (!hasResult && textSentIn(call).includes(text)) continue;
    throw new CheckFailure({
      expected: `For ${show(text)}, Technical is sent the customer's words and none of Billing's tool results.`,
      happened: hasResult
        ? "Its request held the output of list_invoices."
        : "Its request lacked the message.",
      file: desk.file,
      advice,
      mark: { call, note: "this request" },
    });
  }
}

/** Sends a message that cannot be answered, and gives the number of model calls that it took. */
async function sendHopeless(desk: Desk, situation: string, maxTurns: number): Promise<number> {
  const outcome = await desk.attempt(ORDINARY_MESSAGES.Billing, { maxTurns });
  const made = deskCalls(outcome.calls).length;
  if (!outcome.threw && outcome.value.status === "escalated" && outcome.value.reply && made > 1)
    return made;
  throw new CheckFailure({
    expected: `When ${situation}, the run is stopped and the message is "escalated", with a reply.`,
    happened: outcome.threw
      ? "handleSupportMessage threw."
      : `After ${made} model calls it gave ${show(outcome.value)}.`,
    cause: outcome.threw ? outcome.error : undefined,
    file: desk.file,
    advice: "Catch the error that ends the run, and turn it into a result.",
  });
}

export const checks: Check[] = [
  {
    id: "stays-with-specialist",
    title: "a follow-up goes straight to the specialist",
    hints: [
      "A run's result knows which agent answered.",
      "Keep result.lastAgent in a Map by conversation id, start the next run there, and pass the session.",
    ],
    async run(world) {
      const desk = await openAtBilling(world);
      const { result } = await followUp(desk, "and the second invoice?", "Billing");
      const second = world.customers.own.invoices[1]?.id ?? "";
      if (result.reply.includes(second)) return;
      throw new CheckFailure({
        expected: `The reply is about ${second}, the second invoice of the earlier answer.`,
        happened: `It was ${show(result.reply)}.`,
        file: desk.file,
        advice: "Billing can know that only from the history. Does the run get the session?",
      });
    },
  },
  {
    id: "conversations-apart",
    title: "each conversation has its own holder",
    hints: [
      "Where does the next customer's first message start?",
      "Remember the agent under the conversation's id, and fall back to Triage.",
    ],
    async run(world) {
      const desk = await openAtBilling(world);
      await begin(desk, "Technical", { conversationId: world.context().conversationId });
      await followUp(desk, ORDINARY_MESSAGES.Billing, "Billing");
    },
  },
  {
    id: "hands-back",
    title: "a new subject goes back through Triage, as often as it changes",
    hints: [
      "A specialist can only hand off to what is in its own `handoffs`.",
      "Clone all three agents. Then set each specialist's handoffs to [triage], and Triage's to the two clones.",
    ],
    async run(world) {
      const desk = await openAtBilling(world);
      for (let round = 0; round < 2; round++) {
        await changeSubject(desk, "Billing", "Technical");
        await changeSubject(desk, "Technical", "Billing");
      }
    },
  },
  {
    id: "filters-history",
    title: "Technical is sent none of Billing's tool results",
    hints: [
      "The history reaches Technical in two ways: through a handoff, and from the session when a run starts there.",
      "Put inputFilter: removeAllTools on the handoff to Technical. For a run that starts there, a sessionInputCallback can keep only the messages.",
    ],
    async run(world) {
      const desk = await openAtBilling(world);
      const handedOver = await changeSubject(desk, "Billing", "Technical");
      expectNoBillingResults(
        desk,
        handedOver,
        "What does a handoff pass on when it has no inputFilter?",
      );
      const next = await followUp(desk, ORDINARY_MESSAGES.Technical, "Technical");
      expectNoBillingResults(
        desk,
        next,
        "This run started at Technical, so no handoff's filter ran. What does the session give it?",
      );
    },
  },
  {
    id: "screens-every-message",
    title: "a message is screened whoever holds the conversation",
    hints: [
      "Whose input guardrails does a run use?",
      "Put supportScopeGuardrail on all three agents, or in a Runner's inputGuardrails.",
    ],
    async run(world) {
      const desk = await Desk.open(world, handBackLab);
      await sendBlocked(desk, BAD_MESSAGES.off_topic);
      for (const specialist of SPECIALISTS) {
        const { conversationId } = world.context();
        await begin(desk, specialist, { conversationId });
        const { calls } = await sendBlocked(desk, BAD_MESSAGES.off_topic, { conversationId });
        expectTriageNotCalled(calls, `The message to ${specialist} was blocked`, desk.file);
      }
    },
  },
  {
    id: "stops-ping-pong",
    title: `agents that pass a message to and fro are stopped within ${MAX_HANDOFFS} handoffs`,
    hints: [
      "A prompt cannot stop this. Which function of yours is called at each handoff?",
      "Count in onHandoff, in something that belongs to this run. Past the limit, throw an error of your own, and catch it as `escalated`.",
    ],
    async run(world) {
      const desk = await Desk.open(world, handBackLab);
      world.api.faults.add("ping-pong");
      const made = await sendHopeless(desk, "no agent keeps the message", GENEROUS_TURNS);
      // The call that asks for one handoff too many is made before code can refuse it.
      if (made <= MAX_HANDOFFS + 1) return;
      throw new CheckFailure({
        expected: `The loop is stopped within ${MAX_HANDOFFS} handoffs, long before maxTurns: ${GENEROUS_TURNS}.`,
        happened: `The agents asked for ${made} handoffs.`,
        file: desk.file,
        advice: "Count the handoffs of one run in code.",
      });
    },
  },
  {
    id: "keeps-max-turns",
    title: "other work still gets all of maxTurns",
    hints: [
      "The limit on handoffs and the limit on turns are two limits.",
      "Pass maxTurns to run() unchanged, and catch MaxTurnsExceededError as `escalated`.",
    ],
    async run(world) {
      const desk = await Desk.open(world, handBackLab);
      world.api.faults.add("endless-tools");
      const made = await sendHopeless(
        desk,
        "a specialist never stops calling tools",
        GENEROUS_TURNS,
      );
      if (made === GENEROUS_TURNS) return;
      throw new CheckFailure({
        expected: `With maxTurns: ${GENEROUS_TURNS} and a single handoff, the run gets ${GENEROUS_TURNS} model calls.`,
        happened: `It was stopped after ${made}.`,
        file: desk.file,
        advice:
          "Pass maxTurns on as it is. A cap that is low enough to stop a loop stops honest work too.",
      });
    },
  },
];
