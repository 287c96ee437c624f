import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import {
  answerOf,
  type Check,
  CheckFailure,
  plural,
  type RawLoop,
  rawLoopLab,
  show,
  toolCallsOf,
  type World,
} from "../../kit/index.ts";
import {
  agentWith,
  attemptRaw,
  attemptRun,
  expectThrown,
  RUN_FILE as file,
  kindsOf,
  ONE_SERVICE,
  resolved,
  statusTool,
  TWO_SERVICES,
} from "./kit.ts";
import { expectResult, TWO_CALLS_AND_AN_ANSWER } from "./turns.ts";

/** Only code that holds its events back until the end ever waits this long. */
const FIRST_EVENT_PATIENCE_MS = 2_000;

/** The model's final answer is held until the caller has had an event. */
async function streamEvents(world: World, agent: RawLoop.Agent): Promise<RawLoop.RunEvent[]> {
  const stream = await world.load(rawLoopLab, "runStreamed");
  const events: RawLoop.RunEvent[] = [];
  let onEvent = (): void => {};
  const firstEvent = new Promise<void>((resolve) => {
    onEvent = resolve;
  });
  let wasSilent = false;
  world.api.beforeReply = async ({ prompt }) => {
    if (prompt.items.at(-1)?.type !== "result") return;
    await Promise.race([firstEvent, sleep(FIRST_EVENT_PATIENCE_MS)]);
    wasSilent ||= events.length === 0;
  };
  for await (const event of stream(agent, TWO_SERVICES)) {
    events.push(event);
    onEvent();
  }
  if (!wasSilent) return events;
  throw new CheckFailure({
    expected: "Events reach the caller while the run goes on.",
    happened: "The tools had run and the second request was waiting, yet no event had come.",
    file,
    advice: "Yield each item when you get it, and not when the run is over.",
  });
}

const streaming: Check = {
  id: "streaming",
  title: "a streamed run gives the same items, as they happen",
  hints: [
    "Make the loop an async generator. runStreamed hands it over, and run reads it to its end.",
    "With stream: true, yield each response.output_text.delta, and treat response.completed's `response` as you would an awaited reply.",
  ],
  async run(world) {
    const tool = await statusTool(world, ({ service }) => `${service} is fine`);
    const agent = await agentWith(world, { tools: [tool] });
    const awaited = resolved(await attemptRun(world, agent, TWO_SERVICES)).value;
    const outcome = await attemptRaw(world, file, () => streamEvents(world, agent));
    const { value: events, calls } = resolved(outcome);

    const last = events.at(-1);
    if (last?.type !== "done" || !last.result) {
      throw new CheckFailure({
        expected: 'The last event is { type: "done", result }.',
        happened: `It was ${show(last)}.`,
        file,
        advice: "`for await` never sees what a generator returns, only what it yields.",
      });
    }
    expectResult(last.result, calls, TWO_CALLS_AND_AN_ANSWER);
    const items = events.flatMap((event) => (event.type === "item" ? [event.item] : []));
    if (kindsOf(items) !== kindsOf(awaited.newItems)) {
      throw new CheckFailure({
        expected: `The item events are the awaited run's items: ${kindsOf(awaited.newItems)}.`,
        happened: `They were: ${kindsOf(items)}.`,
        file,
        advice: "The API streams its own items only. Your tools' results are items too.",
      });
    }
    const text = events.map((event) => (event.type === "text" ? event.delta : "")).join("");
    const isStreamed = calls.every(({ body }) => body.stream === true);
    if (isStreamed && text === awaited.finalOutput) return;
    throw new CheckFailure({
      expected: `The requests are streamed, and the text events add up to ${show(awaited.finalOutput)}.`,
      happened: isStreamed ? `They made ${show(text)}.` : "A request lacked `stream: true`.",
      file,
    });
  },
};

const outputSchema: Check = {
  id: "output-schema",
  title: "an output type is sent, parsed and validated",
  hints: [
    "The request must ask for the shape, and what comes back is only text that claims to have it.",
    "Send text.format with the JSON Schema. At the end, JSON.parse and outputType.parse in one try, and throw InvalidOutputError.",
  ],
  async run(world) {
    const outputType = z.object({ verdict: z.enum(["support_request", "off_topic"]) });
    const agent = await agentWith(world, { outputType });
    const outcome = await attemptRun(world, agent, ONE_SERVICE);
    if (outcome.calls[0]?.outcome === "answered" && !outcome.calls[0].isClassifier) {
      throw new CheckFailure({
        expected: "The request asks for the agent's outputType.",
        happened: "Its text.format did not hold that schema, so the model answered freely.",
        file,
      });
    }
    const { value, calls } = resolved(outcome);
    const answer = answerOf(calls.at(-1)) ?? "null";
    if (!isDeepStrictEqual(value.finalOutput, JSON.parse(answer))) {
      throw new CheckFailure({
        expected: `finalOutput is the object that ${answer} stands for.`,
        happened: `It was the ${typeof value.finalOutput} ${show(value.finalOutput)}.`,
        file,
      });
    }

    const fussy = await agentWith(world, { outputType: outputType.refine(() => false) });
    const unfit = await attemptRun(world, fussy, ONE_SERVICE);
    await expectThrown(
      world,
      unfit,
      "InvalidOutputError",
      "the answer fails the schema's refine()",
    );
    world.api.faults.add("classifier-garbled");
    const garbled = await attemptRun(world, agent, ONE_SERVICE);
    await expectThrown(world, garbled, "InvalidOutputError", "the answer is not JSON");
  },
};

const handoffs: Check = {
  id: "handoffs",
  title: "a handoff swaps the instructions and the tools",
  hints: [
    "To the model, a handoff is a tool with no parameters. To your loop, it changes the current agent.",
    "Offer transfer_to_<name> for each handoff. Answer its call like any other, and build each request from the current agent.",
  ],
  async run(world) {
    const handoffDescription = "Outages and errors of the API.";
    const tools = [await statusTool(world, () => "fine")];
    const target = await agentWith(world, { name: "Blue", handoffDescription, tools });
    const other = await agentWith(world, { name: "Red", handoffDescription: "Invoices." });
    const front = await agentWith(world, { name: "Front", handoffs: [other, target] });
    const outcome = await attemptRun(world, front, ONE_SERVICE);

    const [first, second] = outcome.calls;
    const offered = first?.prompt.tools.find(({ name }) => name === "transfer_to_Blue");
    if (first?.outcome === "answered" && !offered?.description.includes(handoffDescription)) {
      throw new CheckFailure({
        expected: "A handoff to Blue is the tool transfer_to_Blue, with Blue's handoffDescription.",
        happened: `The request's tools were ${show(first.prompt.tools)}.`,
        file,
      });
    }
    const names = second?.prompt.tools.map(({ name }) => name).join(", ");
    const instructions = second?.prompt.instructions;
    const isSwapped = instructions === target.instructions && names === "get_service_status";
    if (second?.outcome === "answered" && !isSwapped) {
      throw new CheckFailure({
        expected: `After the handoff, a request has Blue's instructions, ${show(target.instructions)}, and only Blue's tool.`,
        happened: `It had ${show(instructions)}, and the tools ${names || "(none)"}.`,
        file,
        mark: { call: second, note: "should be Blue's" },
      });
    }
    const { value, calls } = resolved(outcome);
    const answered = "function_call, function_call_output";
    expectResult(value, calls, `${answered}, ${answered}, message`);
    if (value.lastAgent?.name === "Blue") return;
    throw new CheckFailure({
      expected: "lastAgent is Blue, which gave the answer.",
      happened: `Its name was ${show(value.lastAgent?.name)}.`,
      file,
    });
  },
};

export const toolChoice: Check = {
  id: "tool-choice",
  title: "toolChoice forbids a call, or forces one",
  stretch: true,
  hints: [
    'The request\'s field is tool_choice. What can a model do if every turn says "required"?',
    'Send the agent\'s toolChoice, and go back to "auto" once a tool has been called.',
  ],
  async run(world) {
    const tools = [await statusTool(world, () => "fine")];
    for (const [choice, text] of [
      ["none", ONE_SERVICE],
      ["required", "Hello!"],
    ] as const) {
      const agent = await agentWith(world, { tools, toolChoice: choice });
      const outcome = await attemptRun(world, agent, text);
      const made = outcome.calls.flatMap(toolCallsOf).length;
      if (!outcome.threw && made > 0 === (choice === "required")) continue;
      throw new CheckFailure({
        expected: `With toolChoice "${choice}", ${show(text)} is answered after ${choice === "none" ? "no" : "a"} tool call.`,
        happened: `The model made ${plural(made, "call")}${outcome.threw ? ", and the run threw" : ""}.`,
        file,
        advice: "Is tool_choice sent, and is the model ever free to answer?",
        cause: outcome.threw ? outcome.error : undefined,
      });
    }
  },
};

export const featureChecks = [streaming, outputSchema, handoffs];
