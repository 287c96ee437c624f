import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type * as RawLoop from "../../course/labs/raw-loop.ts";
import {
  attempt,
  type Check,
  CheckFailure,
  offersExactly,
  show,
  stringFields,
  stringsInJson,
  type World,
} from "../../toolbox/index.ts";
import { AGENT_FILE, agentWith, StatusInput, statusTool, TOOL_FILE } from "./runs.ts";

/** Values that a test of truth, or String(), would get wrong. */
const OUTPUTS = ["", ' "Two"\nlines ', "many words ".repeat(2_000), 0, false, null, ["a", 1]];

function parsed(json: unknown): unknown {
  try {
    return JSON.parse(String(json));
  } catch {
    return undefined;
  }
}

async function expectOutputsSent(world: World): Promise<void> {
  for (const value of [...OUTPUTS, undefined]) {
    const tool = await statusTool(world, () => value);
    const output = await tool.invoke('{"service":"api"}', {});
    const sent = typeof value === "string" ? output : parsed(output);
    if (typeof output === "string" && (value === undefined || isDeepStrictEqual(sent, value)))
      continue;
    const form =
      typeof value === "string"
        ? "that very string"
        : value === undefined
          ? "some text"
          : "it as JSON text";
    throw new CheckFailure({
      expected: `When execute returns ${show(value)}, invoke gives ${form}.`,
      happened: `It gave ${typeof output === "string" ? `${output.length} characters:` : "the value"} ${show(output)}.`,
      file: TOOL_FILE,
      advice:
        value === undefined
          ? "The API takes only text as a call's result, and JSON.stringify(undefined) is none."
          : "Send a string as it is, and any other value through JSON.stringify. A falsy value is a result too.",
      hints: [
        "The definition and the arguments are right. Look at how invoke turns the result into text.",
        'Return a string as it is. For anything else, return JSON.stringify(value) ?? "null".',
      ],
    });
  }
}

const toolSchema: Check = {
  id: "tool-schema",
  title: "one Zod schema gives a strict definition and the parsed arguments",
  hints: [
    "The model reads JSON Schema, and execute wants a typed value. Zod can give you both.",
    "Put z.toJSONSchema(parameters) and `strict: true` in the definition. Give execute what the schema's parse returns.",
  ],
  async run(world) {
    const zones = [`eu_${world.random.hex(4)}`, `us_${world.random.hex(4)}`] as const;
    const schema = z.object({
      zone: z.enum(zones),
      note: z.string().trim(),
      until: z.number().nullable(),
    });
    const tool = await statusTool(world, (input) => input, schema, "pick_zone");
    const { type, name, description, strict, parameters } = tool?.definition ?? {};
    const lacks = Object.entries({
      'type: "function"': type === "function",
      "the config's name and description": name === "pick_zone" && Boolean(description),
      "strict: true": strict === true,
      "the schema's fields": stringFields(parameters ?? {}).some((f) => offersExactly(f, zones)),
      "every field in `required`": String(parameters?.required) === "zone,note,until",
      "additionalProperties: false": parameters?.additionalProperties === false,
    }).find(([, isThere]) => !isThere)?.[0];
    if (lacks) {
      throw new CheckFailure({
        expected: "A tool's definition is a strict function tool, derived from its Zod schema.",
        happened: `It lacks ${lacks}. It is ${show(tool?.definition)}.`,
        file: TOOL_FILE,
      });
    }

    const output = await tool.invoke(
      JSON.stringify({ zone: zones[0], note: " hi ", until: null }),
      {},
    );
    const wanted = JSON.stringify({ zone: zones[0], note: "hi", until: null });
    if (typeof output === "string" && stringsInJson(output).join() === `${zones[0]},hi`) {
      return expectOutputsSent(world);
    }
    throw new CheckFailure({
      expected: `With a schema that trims \`note\`, and an execute that returns its input, invoke gives the text ${wanted}.`,
      happened: `It gave ${typeof output === "string" ? "the text" : "the value"} ${show(output)}.`,
      file: TOOL_FILE,
      advice:
        "Does execute get what Zod parsed, and is an object that it returns turned into JSON?",
      hints: [
        "The definition is right. What is left is invoke.",
        "JSON.parse the arguments, give execute what the schema's parse returns, and JSON.stringify a result that is no string.",
      ],
    });
  },
};

const toolFailures: Check = {
  id: "tool-failures",
  title: "a throw or bad arguments become a result for the model",
  hints: [
    "Three things can fail in invoke: JSON.parse, the schema, and execute.",
    "Put all three in one try, await execute inside it, and return a sentence from the catch.",
  ],
  async run(world) {
    const cases = [
      { what: "an execute that rejects", json: '{"service":"api"}', isValid: true },
      { what: "arguments that do not fit", json: '{"service":"toaster"}', isValid: false },
      { what: "arguments that are not JSON", json: '{"service":', isValid: false },
      { what: "arguments that are no object", json: "null", isValid: false },
      { what: "arguments that fail a refine()", json: '{"service":"webhooks"}', isValid: false },
      {
        what: "an execute that throws null at once",
        json: '{"service":"dashboard"}',
        isValid: true,
      },
    ];
    for (const { what, json, isValid } of cases) {
      let hasRun = false;
      const execute = ({ service }: Record<string, unknown>): Promise<never> => {
        hasRun = true;
        if (service === "dashboard") throw null;
        return Promise.reject(new Error("The status page is unreachable."));
      };
      const schema = StatusInput.refine(({ service }) => service !== "webhooks");
      const tool = await statusTool(world, (input) => execute(Object(input)), schema);
      const outcome = await attempt(world, async () => tool.invoke(json, {}));
      if (hasRun && !isValid) {
        throw new CheckFailure({
          expected: "Bad arguments never reach execute.",
          happened: `execute was called for ${json}, which the schema does not allow.`,
          file: TOOL_FILE,
          advice: "Not every model keeps to a schema. Validate before you execute.",
        });
      }
      if (!outcome.threw && typeof outcome.value === "string" && outcome.value.trim()) continue;
      throw new CheckFailure({
        expected: `Given ${what}, invoke resolves with text that the model can act on.`,
        happened: outcome.threw
          ? `It threw ${show(String(outcome.error))}.`
          : `It gave ${show(outcome.value)}.`,
        file: TOOL_FILE,
        advice: !outcome.threw
          ? "What does your catch return? The model needs a sentence."
          : json.includes("dashboard")
            ? "Anything can be thrown, and at once. Is execute called inside the try, and does the catch cope with null?"
            : "Is that step inside the try, and awaited there?",
      });
    }
  },
};

export const uniqueNames: Check = {
  id: "unique-names",
  title: "an agent refuses two tools of one name",
  hints: [
    "A call names its tool, and nothing else. Which names will the model be offered?",
    "Collect each definition's name, and transfer_to_<name> for each handoff. Throw on a repeat.",
  ],
  async run(world) {
    const billing = await agentWith(world, { name: "Billing" });
    const name = `lookup_${world.random.hex(4)}`;
    const [first, second, transfer] = [
      await statusTool(world, String, StatusInput, name),
      await statusTool(world, String, StatusInput, name),
      await statusTool(world, String, StatusInput, "transfer_to_Billing"),
    ];
    await agentWith(world, { tools: [first, transfer] });

    const clashes: [string, string, Partial<RawLoop.AgentConfig>][] = [
      ["two tools", name, { tools: [first, transfer, second] }],
      [
        "two handoffs",
        "transfer_to_Billing",
        { handoffs: [billing, await agentWith(world, { name: "Billing" })] },
      ],
      ["a tool and a handoff", "transfer_to_Billing", { tools: [transfer], handoffs: [billing] }],
    ];
    for (const [what, repeated, config] of clashes) {
      const outcome = await attempt(world, () => agentWith(world, config));
      if (outcome.threw && String(outcome.error).includes(repeated)) continue;
      throw new CheckFailure({
        expected: `Given ${what} named ${repeated}, defineAgent throws an error with that name in it.`,
        happened: outcome.threw ? `It threw ${show(String(outcome.error))}.` : "It accepted them.",
        file: AGENT_FILE,
        advice: outcome.threw
          ? "Does the error say which name is repeated, as the model would see it?"
          : "The model calls tools and handoffs alike by name, so one could never be reached.",
        hints: outcome.threw
          ? [
              "defineAgent notices the clash. Its error does not say which name it is.",
              "Put the repeated name in the message, with transfer_to_ in front for a handoff.",
            ]
          : undefined,
      });
    }
  },
};

export const toolChecks = [toolSchema, toolFailures];
