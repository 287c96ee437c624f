import {
  type Check,
  CheckFailure,
  callsBy,
  Desk,
  expectAnsweredBy,
  firstRequestOf,
  KEEP_TRACING_ON,
  ORDINARY_MESSAGES,
  offeredHandoff,
  type SupportAgent,
  show,
  spansOf,
  toolCallsOf,
  tracingStep,
  triageStep,
  type World,
} from "../../toolbox/index.ts";

const file = "05-tracing/findings.ts";

type Field = "from" | "to" | "descriptionSeen";

async function loadFinding(world: World, field: Field): Promise<string> {
  const findings = await world.load(tracingStep, "findings");
  const value = findings?.[field];
  if (typeof value === "string" && value.trim() !== "") return value;
  throw new CheckFailure({
    expected: `findings.${field} holds what you read in the trace.`,
    happened: `It is ${show(value)}.`,
    file,
    advice:
      "Open the trace of a billing message, in the playground or with `pnpm lab trace`, and find the handoff.",
  });
}

/** Sends a billing message, and gives the two handoff descriptions that Triage was sent. */
async function sendBillingMessage(world: World): Promise<{ chosen: string; others: string[] }> {
  const desk = await Desk.open(world, tracingStep);
  world.model.cue(ORDINARY_MESSAGES.Billing, { calls: [] });
  const exchange = await desk.send(ORDINARY_MESSAGES.Billing);
  expectAnsweredBy(desk, exchange, "Billing");
  const call = callsBy(exchange.calls, "Triage").at(-1);
  const tools = call?.prompt.tools ?? [];
  const chosen = tools.find(({ name }) => name === toolCallsOf(call)[0]?.name);
  const others = tools.filter((tool) => tool !== chosen).map(({ description }) => description);
  return { chosen: chosen?.description ?? "", others };
}

/**
 * The trace may have been read with another step 3 than the one in use now: the reference's before
 * the learner wrote theirs, or their own when it is stood in for under --isolated.
 */
async function otherDescriptions(world: World): Promise<string[]> {
  const describe = async (loading: Promise<SupportAgent>): Promise<string> => {
    const triage = await loading;
    return offeredHandoff(triage, await firstRequestOf(world, triage), "Billing").description;
  };
  const reference = await describe(world.loadReference(triageStep, "triageAgent"));
  if (!world.isStoodIn(triageStep)) return [reference];
  // A step 3 that is missing or broken has no description to offer, and is not on trial here.
  return describe(world.loadOwn(triageStep, "triageAgent")).then(
    (description) => [reference, description],
    () => [reference],
  );
}

function squeezed(text: string): string {
  return text.replace(/\s/g, "");
}

/** How a wrong answer is wrong, without giving the right one away. */
function diagnose(seen: string, chosen: string, others: string[]): string {
  const [answer, right] = [squeezed(seen), squeezed(chosen)];
  if (others.map(squeezed).includes(answer)) return "That is the other handoff's description.";
  if (right.endsWith(answer)) return "That is how it ends, but the model was sent more before it.";
  if (right.startsWith(answer))
    return "That is how it starts, but the model was sent more after it.";
  if (answer.includes(right)) return "The description is in there, with something else around it.";
  return "Triage was sent something else. If you have changed step 3 since, read the trace again.";
}

export const namesTheHandoff: Check = {
  id: "findings-handoff",
  title: "findings names the two agents of the handoff span",
  hints: [
    'Send "Show me my invoices" in the playground and open the trace, or run `pnpm lab trace`. Look for the span of type handoff.',
    "Copy the two agents' names exactly. The name of the handoff's tool is something else.",
  ],
  async run(world) {
    const found = { from: await loadFinding(world, "from"), to: await loadFinding(world, "to") };
    await sendBillingMessage(world);
    const [span] = spansOf(world, "handoff");
    if (!span) {
      throw new CheckFailure({
        expected: "A billing message leaves a handoff span.",
        happened: "None was recorded.",
        file: `05-tracing/handle-message.ts`,
        advice: KEEP_TRACING_ON,
        hints: [
          "Your findings are filled in, but your desk records no spans to compare them with.",
          "Remove whatever switches tracing off, such as tracingDisabled or setTracingDisabled().",
        ],
      });
    }
    for (const field of ["from", "to"] as const) {
      if (found[field].trim() === span[`${field}_agent`]) continue;
      throw new CheckFailure({
        expected: `findings.${field} is the agent that a billing message's handoff span goes ${field}.`,
        happened: `It is ${show(found[field])}, and the span has another name.`,
        file,
        advice: "Copy the name from the trace's handoff span, with its capitals.",
      });
    }
  },
};

export const quotesTheDescription: Check = {
  id: "findings-description",
  title: "findings quotes the handoff's description as Triage was sent it",
  hints: [
    "In the trace, select Triage's model request. It lists the tools that the model was sent, and each handoff is one of them.",
    "Find the tool that leads to Billing. Copy its whole description, with the part that you never wrote.",
  ],
  async run(world) {
    const seen = await loadFinding(world, "descriptionSeen");
    const { chosen, others } = await sendBillingMessage(world);
    if (squeezed(seen) === squeezed(chosen)) return;
    if ((await otherDescriptions(world)).map(squeezed).includes(squeezed(seen))) return;
    throw new CheckFailure({
      expected: "findings.descriptionSeen is the whole description of the handoff to Billing.",
      happened: `It is ${show(seen)}. ${diagnose(seen, chosen, others)}`,
      file,
      advice: "Copy it from the trace, and not from your own source.",
    });
  },
};
