import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Check, CheckFailure, inCase, show } from "../../toolbox/index.ts";
import {
  agentWith,
  expectThrown,
  RUN_FILE as file,
  resolved,
  script,
  statusOf,
  statusTool,
  WAYS,
} from "./runs.ts";

const Report = z
  .object({ service: z.string().trim(), level: z.number() })
  .refine(({ level }) => level > 0);

const UNFIT = {
  "fails the schema's refine()": '{"service":"api","level":0}',
  "is not JSON": '{"service":"ap',
  "is JSON of another shape": "null",
  "is empty": "",
};

export const outputSchema: Check = {
  id: "output-schema",
  title: "an output type is sent, parsed and validated",
  hints: [
    "The request must ask for the shape, and what comes back is only text that claims to have it.",
    "Send text.format with the JSON Schema. At the end, JSON.parse and outputType.parse in one try, and throw InvalidOutputError.",
  ],
  async run(world) {
    const tools = [await statusTool(world, () => "fine")];
    const reporter = await agentWith(world, { name: "Blue", tools, outputType: Report });
    const front = await agentWith(world, { handoffs: [reporter] });
    const wanted = { service: "api", level: world.random.int(1, 9) };
    const answer = JSON.stringify({ ...wanted, service: " api " });

    for (const [way, agent] of [
      ["run", reporter],
      ["run", front],
      ["runStreamed", front],
    ] as const) {
      script(world, ...(agent === front ? [{ call: "transfer_to_Blue" }] : []), statusOf("api"), {
        say: answer,
      });
      const outcome = await WAYS[way](world, agent);
      const call = outcome.calls.find(
        ({ outcome, prompt }) =>
          outcome === "answered" &&
          JSON.stringify(prompt.outputSchema ?? {}).includes('"level"') !==
            (prompt.instructions === reporter.instructions),
      );
      if (call) {
        throw new CheckFailure({
          expected:
            "Each request asks for the outputType of the agent that makes it, if that has one.",
          happened: `One had the text.format ${show(call.prompt.outputSchema)}.`,
          file,
          mark: { call, note: "this request" },
        });
      }
      const { finalOutput } = resolved(outcome).value;
      if (isDeepStrictEqual(finalOutput, wanted)) continue;
      throw new CheckFailure({
        expected: `From ${way}${agent === front ? ", after a handoff" : ""}, with a schema that trims \`service\`, finalOutput is the value ${show(wanted)}.`,
        happened: `It was the ${typeof finalOutput} ${show(finalOutput)}.`,
        file,
        advice: "Give what the last agent's outputType has parsed.",
        hints: [
          "The request asks for the right shape. What is left is to parse the answer.",
          "Set finalOutput to outputType.parse(JSON.parse(text)), with the current agent's outputType.",
        ],
      });
    }

    for (const [what, say] of Object.entries(UNFIT)) {
      script(world, { say });
      await inCase(`when the answer ${what}`, async () =>
        expectThrown(world, await WAYS.run(world, reporter), "InvalidOutputError"),
      );
    }
  },
};
