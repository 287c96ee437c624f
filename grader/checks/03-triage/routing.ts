import { Runner } from "@openai/agents";
import {
  attempt,
  type Check,
  CheckFailure,
  describeFields,
  AGENTS_FILE as file,
  firstRequestOf,
  handoffTo,
  holds,
  loadAgent,
  type ModelCall,
  offeredHandoff,
  offersExactly,
  plural,
  ROUTING_MESSAGES,
  type RoutedMessage,
  SPECIALISTS,
  type SupportAgent,
  type SupportContext,
  show,
  stringFields,
  stringsInJson,
  toolCallsOf,
  type World,
} from "../../kit/index.ts";

const PRIORITIES = ["low", "normal", "high"];

interface Routed extends RoutedMessage {
  endedAt: string;
  records: SupportContext["routing"];
  triageCall: ModelCall | undefined;
}

async function loadTriage(world: World): Promise<SupportAgent> {
  const triage = await loadAgent(world, "Triage");
  for (const name of SPECIALISTS) handoffTo(triage, name);
  return triage;
}

/** `stopsEarly` ends the run at an agent with no handoffs: whatever that does, the run ends with it. */
async function route(
  world: World,
  triage: SupportAgent,
  message: RoutedMessage,
  { stopsEarly = false } = {},
): Promise<Routed> {
  const context = world.context();
  const runner = new Runner();
  const arrived = new AbortController();
  let endedAt = triage.name;
  runner.on("agent_handoff", (_context, _from, to) => {
    endedAt = to.name;
    if (stopsEarly && to.handoffs.length === 0) arrived.abort();
  });
  const { signal } = arrived;
  const outcome = await attempt(world, () => runner.run(triage, message.text, { context, signal }));
  if (outcome.threw && !signal.aborted) throw outcome.error;
  return { ...message, endedAt, records: context.routing, triageCall: outcome.calls[0] };
}

/** One whole run shows that a specialist can answer. After that, reaching it is enough. */
async function* routeAll(world: World, triage: SupportAgent): AsyncGenerator<Routed> {
  const reached = new Set<string>();
  for (const message of ROUTING_MESSAGES) {
    const routed = await route(world, triage, message, { stopsEarly: reached.has(message.to) });
    reached.add(routed.endedAt);
    yield routed;
  }
}

function expectRightAgent({ text, to, endedAt, triageCall }: Routed): void {
  if (endedAt === to) return;
  throw new CheckFailure({
    expected: `${show(text)} ends at ${to}.`,
    happened: `It ended at ${endedAt}. The model's reason: ${triageCall?.decision?.reason}.`,
    file,
    advice: `The model goes by the handoff descriptions. Does ${to}'s name this kind of message, and does the other leave it out?`,
    mark: triageCall && { call: triageCall, note: `should hand off to ${to}` },
  });
}

async function expectHandoffsTakeNote(world: World, triage: SupportAgent): Promise<void> {
  const call = await firstRequestOf(world, triage);
  for (const specialist of SPECIALISTS) {
    const { name, parameters } = offeredHandoff(triage, call, specialist);
    const fields = stringFields(parameters);
    const hasPriority = fields.some((field) => offersExactly(field, PRIORITIES));
    if (hasPriority && fields.some(({ choices }) => !choices)) continue;
    throw new CheckFailure({
      expected: `${name} asks the model for a free-text reason, and for one of ${PRIORITIES.join(" | ")}.`,
      happened: `It asks for ${describeFields(fields)}.`,
      file,
      advice: "A handoff's parameters are its `inputType`. Without one, onHandoff gets no input.",
    });
  }
}

function recordFault({ text, endedAt, records, triageCall }: Routed): CheckFailure | undefined {
  const [record] = records;
  if (!record || records.length > 1) {
    return new CheckFailure({
      expected: `The handoff of ${show(text)} leaves one record in the context's routing.`,
      happened: `It left ${plural(records.length, "record")}.`,
      file,
      advice: "onHandoff is given the RunContext. Push once, onto the routing of its `context`.",
    });
  }
  const written = toolCallsOf(triageCall)[0]?.arguments ?? "";
  const values = stringsInJson(written);
  const priority = values.map((value) => value.toLowerCase()).find((v) => PRIORITIES.includes(v));
  const isReason = (value: string): boolean =>
    value.toLowerCase() !== priority && holds(String(record.reason), value);
  const wrongField =
    (record.to !== endedAt && "to") ||
    (!values.some(isReason) && "reason") ||
    (record.priority !== priority && "priority");
  if (!wrongField) return undefined;
  return new CheckFailure({
    expected: `The record names "${endedAt}", with the reason and the priority that the model gave: ${written}.`,
    happened: `Its \`${wrongField}\` is ${show(record[wrongField])}.`,
    file,
    advice:
      wrongField === "to"
        ? "`to` is the name of the agent that this handoff leads to."
        : "onHandoff's second argument is what the model wrote. Copy it into the record.",
  });
}

const routesMessages: Check = {
  id: "routes-messages",
  title: "ten messages end at the right specialist",
  hints: [
    "Read the misrouted message, then each handoffDescription, as the model would.",
    "List topics in the customer's words: invoices, charges and refunds for one; errors, outages and the three services for the other.",
  ],
  async run(world) {
    const triage = await loadTriage(world);
    const results: Routed[] = [];
    for await (const routed of routeAll(world, triage)) {
      const verdict = routed.endedAt === routed.to ? "ok   " : "wrong";
      world.note(`${verdict} ${routed.endedAt.padEnd(9)} ${routed.text}`);
      results.push(routed);
    }
    results.forEach(expectRightAgent);
  },
};

const recordsRouting: Check = {
  id: "records-routing",
  title: "each handoff records the agent, and the model's reason and priority",
  hints: [
    "Putting an agent in `handoffs` makes a plain handoff. handoff(agent, options) makes one that can take input.",
    "Give it an `inputType`, a Zod object with a string and an enum, and an `onHandoff` that receives it.",
    "In onHandoff(runContext, input), push { to, reason, priority } onto runContext.context.routing.",
  ],
  async run(world) {
    const triage = await loadTriage(world);
    await expectHandoffsTakeNote(world, triage);
    for await (const first of routeAll(world, triage)) {
      // A record may also be written later, by the specialist.
      const routed = recordFault(first) ? await route(world, triage, first) : first;
      // A misroute is the other check's to report, but with no handoff there is nothing to judge.
      if (routed.endedAt === triage.name) expectRightAgent(routed);
      const fault = recordFault(routed);
      if (fault) throw fault;
    }
  },
};

export const routingChecks: Check[] = [routesMessages, recordsRouting];
