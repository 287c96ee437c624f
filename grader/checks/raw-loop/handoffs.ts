import type * as RawLoop from "../../course/labs/raw-loop.ts";
import { type Check, CheckFailure, type ModelCall, show, textSentIn } from "../../toolbox/index.ts";
import { expectResult } from "./results.ts";
import {
  agentWith,
  RUN_FILE as file,
  QUESTION,
  resolved,
  script,
  statusOf,
  statusTool,
  WAYS,
} from "./runs.ts";

interface Leg {
  agent: RawLoop.Agent;
  /** The description that each tool must hold, by the tool's name. */
  offers: Record<string, string>;
  /** What the conversation so far must hold. */
  knows: string[];
}

function expectLeg(call: ModelCall | undefined, { agent, offers, knows }: Leg): void {
  if (call?.outcome !== "answered") return;
  const { instructions, tools } = call.prompt;
  const mark = { call, note: `should be ${agent.name}'s` };
  const names = tools
    .map(({ name }) => name)
    .sort()
    .join(", ");
  const wanted = Object.keys(offers).sort().join(", ");
  if (instructions !== agent.instructions || names !== wanted) {
    throw new CheckFailure({
      expected: `This request has ${agent.name}'s instructions, ${show(agent.instructions)}, and just its tools and handoffs: ${wanted}.`,
      happened: `It had ${show(instructions)}, and the tools ${names || "(none)"}.`,
      file,
      mark,
    });
  }
  const vague = tools.find(({ name, description }) => !description.includes(offers[name] ?? ""));
  if (vague) {
    throw new CheckFailure({
      expected: `The description of ${vague.name} holds ${show(offers[vague.name])}.`,
      happened: `It was ${show(vague.description)}.`,
      file,
      advice: "A handoff is described by its target's handoffDescription.",
      mark,
      hints: [
        "The handoff is offered under the right name. Its description is wrong.",
        "Put the target agent's handoffDescription in the tool's description.",
      ],
    });
  }
  const lost = knows.find((text) => !textSentIn(call).includes(text));
  if (lost === undefined) return;
  throw new CheckFailure({
    expected: `${agent.name} is sent the conversation so far.`,
    happened: `Its request lacked ${show(lost)}.`,
    file,
    mark,
    hints: [
      "The agent changes, but it is not sent all that came before.",
      "Keep one list of items for the whole run, and answer every call of a reply, also those beside a handoff.",
    ],
  });
}

export const handoffs: Check = {
  id: "handoffs",
  title: "a handoff swaps the instructions and the tools",
  hints: [
    "To the model, a handoff is a tool with no parameters. To your loop, it changes the current agent.",
    "Offer transfer_to_<name> for each handoff. Answer its call like any other, and build each request from the current agent.",
  ],
  async run(world) {
    const context = { mark: world.random.hex(6) };
    const tools = [
      await statusTool(world, ({ service }, given) => `${service} at ${Object(given).mark}`),
    ];
    const [toBlue, toRed, toGreen] = [
      "Outages of the API.",
      "Invoices.",
      "Whatever is left.",
    ] as const;
    const green = await agentWith(world, { name: "DeepGreen", handoffDescription: toGreen, tools });
    const blue = await agentWith(world, {
      name: "Blue",
      handoffDescription: toBlue,
      handoffs: [green],
    });
    const red = await agentWith(world, { name: "Red", handoffDescription: toRed });
    const front = await agentWith(world, { name: "Front", tools, handoffs: [red, blue] });
    const knows = [QUESTION, `api at ${context.mark}`, `webhooks at ${context.mark}`];
    const last = { agent: green, offers: { get_service_status: "" }, knows };
    const legs: Leg[] = [
      {
        agent: front,
        offers: { ...last.offers, transfer_to_Red: toRed, transfer_to_Blue: toBlue },
        knows: [],
      },
      { agent: blue, offers: { transfer_to_DeepGreen: toGreen }, knows },
      last,
      { ...last, knows: [...knows, `dashboard at ${context.mark}`] },
    ];
    // The first handoff shares its reply with two calls, which are still Front's to answer.
    script(
      world,
      { calls: [statusOf("api"), { call: "transfer_to_Blue" }, statusOf("webhooks")] },
      { call: "transfer_to_DeepGreen" },
      statusOf("dashboard"),
    );

    for (const start of Object.values(WAYS)) {
      const outcome = await start(world, front, { context });
      for (const [index, leg] of legs.entries()) expectLeg(outcome.calls[index], leg);
      const { value, calls } = resolved(outcome);
      expectResult(value, calls);
      if (value.lastAgent?.name === green.name) continue;
      throw new CheckFailure({
        expected: `lastAgent is ${green.name}, which gave the answer.`,
        happened: `Its name was ${show(value.lastAgent?.name)}.`,
        file,
        hints: [
          "The handoffs work. Only `lastAgent` is wrong.",
          "Return the current agent, and not the one that the run started with.",
        ],
      });
    }
  },
};
