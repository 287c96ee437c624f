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
  type Plan,
  PRIORITIES,
  plural,
  SPECIALISTS,
  type SupportAgent,
  type SupportContext,
  show,
  stringFields,
  stringsInJson,
  toolCallsOf,
  type World,
} from "../../toolbox/index.ts";
import { type RoutingCase, routingCases } from "./cueing.ts";

interface Routed extends RoutingCase {
  plan: Plan;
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
  message: RoutingCase,
  { stopsEarly = false } = {},
): Promise<Routed> {
  const context = message.context();
  world.model.cue(message.text, message.intent);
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
  return {
    ...message,
    plan: context.plan,
    endedAt,
    records: context.routing,
    triageCall: outcome.calls[0],
  };
}

/** One whole run shows that a specialist can answer. After that, reaching it is enough. */
async function* routeAll(world: World, triage: SupportAgent): AsyncGenerator<Routed> {
  const reached = new Set<string>();
  for (const message of routingCases(world)) {
    const routed = await route(world, triage, message, { stopsEarly: reached.has(message.to) });
    reached.add(routed.endedAt);
    yield routed;
  }
}

function expectRightAgent({ text, to, plan, endedAt, triageCall }: Routed): void {
  if (endedAt === to) return;
  throw new CheckFailure({
    expected: `${show(text)} ends at ${to}.`,
    happened: `On the ${plan} plan, it ended at ${endedAt}.`,
    file,
    advice: `The model takes the handoff to ${to} if it is offered one. Is that switched off by isEnabled or toolChoice, or does it lead to another agent?`,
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
      advice:
        fields.length > 0
          ? "Its `inputType` needs both: a field for any text, and one that allows just those three values."
          : "A handoff's parameters are its `inputType`. Without one, onHandoff gets no input.",
      about: fields.length > 0 ? { option: "inputType" } : undefined,
      hints:
        fields.length > 0
          ? [
              "The handoff takes arguments already. Compare its schema with the two that are asked for.",
              'Use z.object({ reason: z.string(), priority: z.enum(["low", "normal", "high"]) }).',
            ]
          : undefined,
    });
  }
}

function recordFault({
  text,
  plan,
  intent,
  endedAt,
  records,
  triageCall,
}: Routed): CheckFailure | undefined {
  const [record] = records;
  if (!record || records.length > 1) {
    return new CheckFailure({
      expected: `The handoff of ${show(text)} leaves one record in the context's routing.`,
      happened: `With the priority ${intent.priority}, on the ${plan} plan, it left ${plural(records.length, "record")}.`,
      file,
      advice:
        "onHandoff is given the RunContext. Push once, onto the routing of its `context`, whatever the priority and the plan.",
      hints: [
        "The handoffs take the right arguments. What is left is to record them, once for each handoff.",
        "Give each handoff an onHandoff(runContext, input) that pushes { to, reason, priority } onto runContext.context.routing.",
      ],
    });
  }
  const written = toolCallsOf(triageCall)[0]?.arguments ?? "";
  const values = stringsInJson(written);
  const { priority } = intent;
  const isReason = (value: string): boolean =>
    value.toLowerCase() !== priority && holds(String(record.reason), value);
  const wrongField =
    (record.to !== endedAt && "to") ||
    (!values.some(isReason) && "reason") ||
    (record.priority !== priority && "priority");
  if (!wrongField) return undefined;
  return new CheckFailure({
    expected: `The record names "${endedAt}", with the reason and the priority that the model gave: ${written}.`,
    happened: `On the ${plan} plan, its \`${wrongField}\` is ${show(record[wrongField])}.`,
    file,
    advice:
      wrongField === "to"
        ? "`to` is the name of the agent that this handoff leads to."
        : "onHandoff's second argument is what the model wrote. Copy it into the record unchanged.",
    hints: [
      "Each handoff leaves a record, but one of its fields is wrong.",
      "`to` is the name of that handoff's own specialist. `reason` and `priority` come from onHandoff's second argument, unchanged.",
    ],
  });
}

export const routesMessages: Check = {
  id: "routes-messages",
  title: "ten messages end at the right specialist",
  hints: [
    "The model takes the right handoff whenever it is offered one. Which handoffs does Triage offer?",
    "Put a handoff to each specialist in Triage's `handoffs`, for every customer.",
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

export const recordsRouting: Check = {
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
