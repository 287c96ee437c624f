// What the desk sends to a model, and how its runs end. Its wording is for `lab eval` to measure.
import { run } from "@openai/agents";
import { promptsLab } from "../../course/labs/prompts.ts";
import {
  type Check,
  CheckFailure,
  describeFields,
  type Finding,
  fileOf,
  forEachCase,
  holds,
  type ModelCall,
  noteUnchecked,
  offersExactly,
  PLANS,
  plural,
  show,
  stringFields,
  stringsInJson,
  type World,
} from "../../toolbox/index.ts";
import { loadCases } from "./cases-file.ts";

const WEAK_WORDS = ["You are a helpful assistant.", "Gets data.", "Sets data."];
const MEASURE = "Measure that with `pnpm lab eval --step prompts --dev --against before --local`.";
const ASK_TOOL = "ask_customer";

const TOOLS = [
  { tool: "get_price", parameter: "plan", values: PLANS },
  { tool: "get_usage", parameter: "resource", values: ["storage", "bandwidth", "seats"] },
  { tool: "change_plan", parameter: "plan", values: PLANS },
] as const;

type DeskTool = (typeof TOOLS)[number];

interface DeskRun {
  first: ModelCall;
  later: ModelCall[];
  reply: unknown;
  /** What the model says, if it gets a second turn. */
  answer: string;
}

function fail(finding: Omit<Finding, "file">): never {
  throw new CheckFailure({ ...finding, file: fileOf(promptsLab, "accountDesk") });
}

/** The model calls one tool, with `value` in the first parameter that can hold it, and then answers. */
async function runDesk(world: World, tool: string, value: string): Promise<DeskRun> {
  const desk = await world.load(promptsLab, "accountDesk");
  const [message, answer] = ["About our account", "Here it is"].map(
    (words) => `${words} (${world.random.hex(6)}).`,
  ) as [string, string];
  world.model.cue(message, {
    calls: [{ tool, values: [value] }],
    optional: true,
    act: ({ results, tools, toolChoice }) => {
      const isBarred =
        typeof toolChoice === "object" ? toolChoice.name !== tool : toolChoice === "none";
      const cannotCall = isBarred || !tools.some(({ name }) => name === tool);
      return results.length > 0 || cannotCall ? { say: answer, unchecked: true } : undefined;
    },
  });
  const start = world.api.calls.length;
  const { finalOutput: reply } = await run(desk, message);
  const [first, ...later] = world.api.calls
    .slice(start)
    .filter(({ isClassifier }) => !isClassifier);
  if (!first) fail({ expected: "The desk asks a model.", happened: "It made no request." });
  return { first, later, reply, answer };
}

function offered({ prompt }: ModelCall, name: string): ModelCall["prompt"]["tools"][number] {
  const names = prompt.tools.map((tool) => tool.name).join(", ") || "no tools";
  return (
    prompt.tools.find((tool) => tool.name === name) ??
    fail({ expected: `The model is offered a tool named ${name}.`, happened: `It had ${names}.` })
  );
}

function isSame(one: string, other: string): boolean {
  return holds(one, other) && holds(other, one);
}

function isUnwritten(text: string): boolean {
  return text.trim() === "" || WEAK_WORDS.some((words) => isSame(text, words));
}

async function firstRequest(world: World): Promise<ModelCall> {
  return (await runDesk(world, "get_price", "pro")).first;
}

export const hasInstructions: Check = {
  id: "instructions",
  title: "the desk has instructions of its own, and is sent no held-out case",
  hints: [
    "What would a new colleague need to be told? Say what the job is, where numbers come from, and what to do in doubt.",
    "Replace `instructions` in desk.ts. For an example, make up a message, and do not copy a held-out one.",
  ],
  async run(world) {
    const first = await firstRequest(world);
    const { instructions } = first.prompt;
    if (isUnwritten(instructions)) {
      fail({
        expected: "The instructions tell the model about this job.",
        happened: instructions.trim() ? `They are still ${show(instructions)}` : "There are none.",
      });
    }
    const sent = stringsInJson(
      JSON.stringify({ ...first.body, input: first.prompt.items.slice(0, -1) }),
    );
    const leaked = (await loadCases(world)).find(
      ({ text, heldOut }) => heldOut && sent.some((one) => holds(one, text)),
    );
    if (leaked) {
      fail({
        expected: "No held-out message is in the instructions or in a tool's description.",
        happened: `The model is sent the message of the case ${show(leaked.id)}.`,
        advice:
          "A model that has been shown a case passes it, and the score then says nothing about new messages. Make up another example.",
      });
    }
    noteUnchecked(world, "whether your instructions make a model do better.", MEASURE);
  },
};

export const describesTools: Check = {
  id: "describes-tools",
  title: "each tool has a description of its own",
  hints: [
    "The model chooses a tool by its name and description. It never sees the code.",
    "In each `description`, say what the tool does, and when to use it.",
  ],
  async run(world) {
    const first = await firstRequest(world);
    const tools = TOOLS.map(({ tool }) => offered(first, tool));
    for (const [index, { name, description }] of tools.entries()) {
      if (isUnwritten(description)) {
        fail({
          expected: `The description of ${name} says what it does, and when to use it.`,
          happened: description.trim() ? `It is still ${show(description)}` : "It has none.",
        });
      }
      const twin = tools.slice(0, index).find((other) => isSame(other.description, description));
      if (twin) {
        fail({
          expected: "A model can tell the tools apart by their descriptions.",
          happened: `${twin.name} and ${name} both have ${show(description)}`,
        });
      }
    }
    noteUnchecked(world, "whether your descriptions lead a model to the right tool.", MEASURE);
  },
};

export const limitsValues: Check = {
  id: "limits-values",
  title: "each parameter offers only the values that it can take",
  hints: [
    "A `z.string()` lets the model write anything. account.ts has the values that work.",
    "Use `z.enum([...])`, and keep the names `plan` and `resource`, which the cases expect.",
  ],
  async run(world) {
    const first = await firstRequest(world);
    for (const { tool, parameter, values } of TOOLS) {
      const fields = stringFields(offered(first, tool).parameters);
      const field = fields.find(({ name }) => name === parameter);
      const isExact = field && offersExactly(field, values);
      if (isExact && values.every((value) => field.choices?.includes(value))) continue;
      fail({
        expected: `The parameter \`${parameter}\` of ${tool} offers exactly ${values.join(" | ")}.`,
        happened: `Its parameters are: ${describeFields(fields) || "none"}.`,
      });
    }
  },
};

export const forcesTool: Check = {
  id: "forces-a-tool",
  title: "the model must call a tool first, and is then free to reply",
  hints: [
    "This is a setting, and not a sentence in the instructions. The model must still be able to choose which tool.",
    'Give the agent `modelSettings: { toolChoice: "required" }`, and leave `resetToolChoice` as it is.',
  ],
  async run(world) {
    const describe = ({ tool }: DeskTool): string => `with a call of ${tool}`;
    await forEachCase(TOOLS, describe, async ({ tool, values }) => {
      const value = world.random.pick<string>(values);
      const { first, later, reply, answer } = await runDesk(world, tool, value);
      offered(first, tool);
      if (first.prompt.toolChoice !== "required") {
        fail({
          expected: 'The first request has the tool choice "required".',
          happened: `It has ${show(first.prompt.toolChoice)}.`,
          mark: { call: first, note: "the model need not, or cannot, choose a tool here" },
        });
      }
      const [second] = later;
      if (!second || !String(reply).includes(answer)) {
        fail({
          expected: "The model gets the tool's result, and writes the reply.",
          happened: `The run ended with ${show(reply)}, after ${plural(later.length + 1, "request")}.`,
          advice: `Does toolUseBehavior stop at ${tool}? Only ${ASK_TOOL} should end the run.`,
        });
      }
      const { toolChoice, items } = second.prompt;
      if (toolChoice !== "auto" && toolChoice !== "none") {
        fail({
          expected: "After the call, the model is free to reply.",
          happened: `The second request still has the tool choice ${show(toolChoice)}. A real model would call tools until the run was out of turns.`,
          advice: "Have you set resetToolChoice to false?",
        });
      }
      const result = items.findLast((item) => item.type === "result")?.output ?? "";
      if (result.trim() === "" || /no such|error occurred/i.test(result)) {
        fail({
          expected: `${tool} still works: given ${show(value)}, it returns what account.ts says.`,
          happened: `The model got ${show(result)}`,
        });
      }
    });
  },
};

export const asksFirst: Check = {
  id: "asks-first",
  title: "ask_customer ends the run, with the model's question as the reply",
  hints: [
    "Add a tool named `ask_customer`, with one text parameter. What should happen after the model has called it?",
    'Its `execute` returns the question. Give the agent `toolUseBehavior: { stopAtToolNames: ["ask_customer"] }`.',
  ],
  async run(world) {
    const question = `Which plan would you like for team ${world.random.hex(6)}?`;
    const { first, later, reply } = await runDesk(world, ASK_TOOL, question);
    if (isUnwritten(offered(first, ASK_TOOL).description)) {
      fail({
        expected: `${ASK_TOOL} has a description that says when to use it.`,
        happened: "It has none of its own.",
      });
    }
    const [second] = later;
    if (second) {
      fail({
        expected: `The run ends when the model calls ${ASK_TOOL}.`,
        happened:
          "The model was given another turn, in which it could act without the customer's answer.",
        mark: { call: second, note: "the customer has not answered yet" },
      });
    }
    if (!String(reply).includes(question)) {
      fail({
        expected: `The reply has the model's question: ${show(question)}`,
        happened: `It is ${show(reply)}`,
        advice: "When a run stops at a tool, the tool's result is the final output.",
      });
    }
    noteUnchecked(world, "whether a model asks when it should, and only then.", MEASURE);
  },
};
