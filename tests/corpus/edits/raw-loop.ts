import type { Right, Wrong } from "../corpus.ts";

const TOOL = "extras/raw-loop/tool.ts";
const AGENT = "extras/raw-loop/agent.ts";
const MODEL = "extras/raw-loop/model.ts";
const RUN = "extras/raw-loop/run.ts";
const DESK = "extras/raw-loop/desk.ts";

const AWAITED = "for await (const event of loop(agent, input, options, false)) {";
const RESET =
  'if (hasCalledTools && request.tool_choice === "required") request.tool_choice = "auto";';

export const wrong: Wrong[] = [
  {
    name: "a definition that is not strict",
    caughtBy: "tool-schema",
    says: /lacks strict: true/,
    edits: { [TOOL]: [["strict: true", "strict: false"]] },
  },
  {
    name: "execute's promise returned from inside the try",
    caughtBy: "tool-failures",
    says: /an execute that rejects[\s\S]*It threw/,
    edits: { [TOOL]: [["const output = await execute(", "return execute("]] },
  },
  {
    name: "handoffs left out of the name check",
    caughtBy: "unique-names",
    says: /a tool and a handoff[\s\S]*accepted/,
    edits: { [AGENT]: [["names = offeredTools(agent)", "names = agent.tools"]] },
  },
  {
    name: "the SDK underneath, with tracing off",
    caughtBy: "one-turn",
    says: /SDK did the work/,
    edits: {
      [RUN]: [
        [
          AWAITED,
          `const sdk = await import("@openai/agents");
          return new sdk.Runner({ tracingDisabled: true }).run(new sdk.Agent(agent), input);
          ${AWAITED}`,
        ],
      ],
    },
  },
  {
    name: "the last reply's tokens as the run's",
    caughtBy: "tool-results",
    says: /usage is what the API served[\s\S]*It was 2 requests/,
    edits: { [RUN]: [["usage.inputTokens +=", "usage.inputTokens ="]] },
  },
  {
    name: "only the first call answered",
    caughtBy: "tool-results",
    says: /No tool output found/,
    edits: { [RUN]: [["calls.map(", "calls.slice(0, 1).map("]] },
  },
  {
    name: "no turn cap",
    caughtBy: "loop-errors",
    says: /stopped this one after 25 requests/,
    edits: { [RUN]: [["usage.requests < maxTurns", "true"]] },
  },
  {
    name: "tool results kept out of the stream",
    caughtBy: "streaming",
    says: /They were: function_call, function_call, message/,
    edits: { [RUN]: [["yield* record(outputs);", "newItems.push(...outputs);"]] },
  },
  {
    name: "output parsed and not validated",
    caughtBy: "output-schema",
    says: /refine[\s\S]*It resolved/,
    edits: { [RUN]: [["outputType.parse(JSON.parse(text))", "JSON.parse(text)"]] },
  },
  {
    name: "the first agent's instructions after a handoff",
    caughtBy: "handoffs",
    says: /has Blue's instructions/,
    edits: {
      [RUN]: [
        ["requestFor(agent,", "requestFor({ ...agent, instructions: firstAgent.instructions },"],
      ],
    },
  },
  {
    name: "the classifier's usage dropped",
    caughtBy: "desk-routes",
    says: /It was 3 requests/,
    edits: { [DESK]: [["usage: addUsage(screening.usage, usage)", "usage"]] },
  },
  {
    name: "only off-topic messages blocked",
    caughtBy: "desk-blocks",
    says: /useless idiot/,
    edits: { [DESK]: [['=== "support_request"', '!== "off_topic"']] },
  },
  {
    name: "required in every turn",
    caughtBy: "tool-choice",
    says: /10 calls, and the run threw/,
    edits: { [RUN]: [[RESET, ""]] },
  },
];

export const right: Right[] = [
  {
    name: "always streams, and answers a handoff in prose",
    strict: true,
    edits: {
      [RUN]: [["options, false)", "options, true)"]],
      [AGENT]: [["({ assistant: target.name })", '"Transferred."']],
    },
  },
  {
    name: "the client's Zod helpers, indented JSON and no toolChoice",
    edits: {
      [TOOL]: [
        [
          'import { z } from "zod";',
          'import { z } from "zod";\nimport * as helpers from "openai/helpers/zod";',
        ],
        [
          "z.toJSONSchema(parameters)",
          "helpers.zodResponsesFunction({ name, parameters }).parameters",
        ],
        ["JSON.stringify(output ?? null)", "JSON.stringify(output, null, 2)"],
      ],
      [MODEL]: [["tool_choice: agent.toolChoice,", ""]],
    },
  },
];
