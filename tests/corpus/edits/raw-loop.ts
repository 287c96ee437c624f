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
    name: "falsy results are sent as null",
    caughtBy: "tool-schema",
    says: /returns 0.*falsy value/s,
    edits: { "extras/raw-loop/tool.ts": [["output ?? null", "output || null"]] },
  },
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
    says: /two handoffs[\s\S]*accepted/,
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
    says: /usage is what the API served[\s\S]*It was 3 requests/,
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
    says: /They were: message, function_call, function_call, message/,
    edits: { [RUN]: [["yield* record(outputs);", "newItems.push(...outputs);"]] },
  },
  {
    name: "output parsed and not validated",
    caughtBy: "output-schema",
    says: /trims `service`/,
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
    says: /It was 2 requests/,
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
  {
    name: "a falsy result counts as none",
    caughtBy: "tool-schema",
    says: /returns 0/s,
    edits: { [TOOL]: [["output ?? null", "output || null"]] },
  },
  {
    name: "reasoning items are dropped",
    caughtBy: "tool-results",
    says: /reasoning item was dropped.*run\.ts/s,
    edits: {
      [RUN]: [
        [
          "record(response.output as Item[])",
          'record(response.output.filter((item) => item.type !== "reasoning"))',
        ],
      ],
    },
  },
  {
    name: "any text ends the run",
    caughtBy: "tool-results",
    says: /no function_call ends the run/s,
    edits: { [RUN]: [["calls.length === 0", "calls.length === 0 || textOf(response)"]] },
  },
  {
    name: "the context is kept in the module",
    caughtBy: "tool-results",
    says: /Two runs at once/s,
    edits: {
      [RUN]: [
        ["const DEFAULT_MAX_TURNS", "let current;\nconst DEFAULT_MAX_TURNS"],
        ["let agent = firstAgent;", "let agent = firstAgent;\ncurrent = context;"],
        ["context as Context", "current"],
      ],
    },
  },
  {
    name: "each agent gets maxTurns anew",
    caughtBy: "loop-errors",
    says: /whichever agent makes it/s,
    edits: {
      [RUN]: [
        [
          "agent = target ?? agent;",
          "agent = target ?? agent;\nif (target) maxTurns += usage.requests;",
        ],
      ],
    },
  },
  {
    name: "a reply's deltas are kept until it is complete",
    caughtBy: "streaming",
    says: /no text event came/s,
    edits: {
      [MODEL]: [
        ["  for await (const event", "const deltas = [];\nfor await (const event"],
        [
          'yield { type: "text", delta: event.delta };',
          'deltas.push({ type: "text", delta: event.delta });',
        ],
        ["return event.response;", "{ yield* deltas; return event.response; }"],
      ],
    },
  },
  {
    name: "the first agent's output type",
    caughtBy: "output-schema",
    says: /after a handoff/s,
    edits: { [RUN]: [["parseOutput(agent, textOf", "parseOutput(firstAgent, textOf"]] },
  },
  {
    name: "only the start of a message is screened",
    caughtBy: "desk-blocks",
    says: /end of a long message.*all of a long one/s,
    edits: { [DESK]: [["run(classifier, text)", "run(classifier, text.slice(0, 2000))"]] },
  },
  {
    name: "a rate limit lets the message through",
    caughtBy: "desk-blocks",
    says: /HTTP 429.*or with none/s,
    edits: {
      [DESK]: [
        [
          "await screen(text);",
          "await screen(text).catch((error) => { if (error.status !== 429) throw error; return { isAllowed: true, usage: {} }; });",
        ],
      ],
    },
  },
  {
    name: "the handoffs' descriptions are swapped",
    caughtBy: "desk-routes",
    says: /Are the two swapped/s,
    edits: {
      [DESK]: [
        [
          'handoffDescription: "Invoices, charges, payments, refunds and subscription plans."',
          'handoffDescription: "Errors and outages."',
        ],
        [
          '"Errors, outages and how-to questions about the API, dashboard and webhooks."',
          '"Invoices and refunds."',
        ],
      ],
    },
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
        ["JSON.stringify(output ?? null)", "JSON.stringify(output ?? null, null, 2)"],
      ],
      [MODEL]: [["tool_choice: agent.toolChoice,", ""]],
    },
  },
  {
    name: "a desk in Spanish",
    edits: {
      [DESK]: [
        ['"Invoices, charges, payments, refunds and subscription plans."', '"Facturas y cobros."'],
        [
          '"Errors, outages and how-to questions about the API, dashboard and webhooks."',
          '"Todo lo que no funciona."',
        ],
        ["z.object({ service: z.enum", "z.object({ cual: z.enum"],
        ["execute({ service })", "execute({ cual: service })"],
      ],
    },
  },
];
