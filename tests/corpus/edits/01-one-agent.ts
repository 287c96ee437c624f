import type { Right, Wrong } from "../corpus.ts";
import { fromDrill } from "../from-drill.ts";

const TOOL = "01-one-agent/status-tool.ts";
const SCRIPT = "01-one-agent/hello-agent.ts";

const DESCRIPTION = '"Get the current health of one Acme Cloud service from the status page."';
const SERVICE = 'z.enum(["api", "dashboard", "webhooks"])';
const FETCH = "await fetch(`https://status.example.com/api/${service}.json`)";
const ON_FAILURE =
  'if (!response.ok) return "The status page could not be read, so the status is unknown.";';
const REPORT = "StatusReport.parse(await response.json())";
const QUESTION = '"Is the dashboard working right now?"';
const PRINT_ANSWER = "console.log(result.finalOutput);";
const PRINT_USAGE =
  "console.log(`${requests} requests, ${inputTokens} input tokens, ${outputTokens} output tokens`);";

export const wrong: Wrong[] = [
  {
    name: "an agent that is never run",
    caughtBy: "agent-answers",
    says: /no model request/,
    edits: {
      [SCRIPT]:
        'import { Agent } from "@openai/agents"; console.log(new Agent({ name: "Status" }).name);',
    },
  },
  {
    name: "a first answer that is not printed",
    caughtBy: "agent-answers",
    says: /printed nothing/,
    edits: {
      [SCRIPT]:
        'import { Agent, run } from "@openai/agents"; await run(new Agent({ name: "Status" }), "Is the API up?");',
    },
  },
  {
    name: "no description",
    caughtBy: "tool-description",
    says: /description is " ?"/,
    edits: { [TOOL]: [[DESCRIPTION, '" "']] },
  },
  {
    name: "the tool has another name",
    caughtBy: "tool-description",
    says: /Its name is "getServiceStatus"/,
    edits: { [TOOL]: [['"get_service_status"', '"getServiceStatus"']] },
  },
  {
    name: "any text as the service",
    caughtBy: "three-services",
    says: /service \(any text\)/,
    edits: { [TOOL]: [[SERVICE, 'z.string().describe("api, dashboard or webhooks")']] },
  },
  {
    name: "a fourth service",
    caughtBy: "three-services",
    says: /webhooks \| billing/,
    edits: { [TOOL]: [['"webhooks"]', '"webhooks", "billing"]']] },
  },
  {
    name: "z.url() in the parameters",
    caughtBy: "fetches-page",
    says: /HTTP 400.*uri/s,
    ...fromDrill("1c"),
  },
  {
    name: "z.record() in the parameters",
    caughtBy: "fetches-page",
    says: /HTTP 400/,
    edits: { [TOOL]: [[SERVICE, `${SERVICE}, tags: z.record(z.string(), z.string())`]] },
  },
  {
    name: "always the API's page",
    caughtBy: "fetches-page",
    says: /It fetched api\.json/,
    edits: { [TOOL]: [["${service}.json", "api.json"]] },
  },
  {
    name: "a constant status",
    caughtBy: "fetches-page",
    says: /fetched no status page/,
    edits: { [TOOL]: [[FETCH, 'Response.json({ service, status: "operational", message: "" })']] },
  },
  {
    name: "a mistyped URL",
    caughtBy: "fetches-page",
    says: /asked for https:\/\/status\.example\.com\/api\.json/,
    edits: { [TOOL]: [["/api/${service}", "/${service}"]] },
  },
  {
    name: "a cached status",
    caughtBy: "current-status",
    says: /earlier answer being kept/,
    edits: {
      [TOOL]: [
        ["export const", "const seen = new Map();\nexport const"],
        ["const response", "if (seen.has(service)) return seen.get(service);\nconst response"],
        [REPORT, "seen.set(service, await response.json()).get(service)"],
      ],
    },
  },
  {
    name: "the message without the status",
    caughtBy: "current-status",
    says: /passes that word on/,
    edits: { [TOOL]: [[REPORT, `${REPORT}.message`]] },
  },
  {
    name: "every status word at once",
    caughtBy: "current-status",
    says: /said the same before/,
    edits: { [TOOL]: [[REPORT, '"operational, degraded or outage"']] },
  },
  {
    name: "response.ok is not looked at",
    caughtBy: "http-500",
    says: /failed response's message/,
    ...fromDrill("1a"),
  },
  {
    name: "a failure is called an outage",
    caughtBy: "http-500",
    says: /the word "outage"/,
    edits: { [TOOL]: [[ON_FAILURE, 'if (!response.ok) return { service, status: "OUTAGE" };']] },
  },
  {
    name: "errorFunction passes the body on",
    caughtBy: "http-500",
    says: /failed response's message/,
    edits: {
      [TOOL]: [
        [ON_FAILURE, "if (!response.ok) throw new Error((await response.json()).message);"],
        ["async execute", "errorFunction: (_, error) => String(error),\nasync execute"],
      ],
    },
  },
  {
    name: "maxTurns: 1",
    caughtBy: "hello-agent",
    says: /Max turns \(1\)/,
    edits: { [SCRIPT]: [[QUESTION, `${QUESTION}, { maxTurns: 1 }`]] },
  },
  {
    name: "a script that only prints",
    caughtBy: "hello-agent",
    says: /no model request/,
    edits: { [SCRIPT]: 'console.log("The API is operational. 2 requests, 250 input tokens");' },
  },
  {
    name: "an agent with no tool",
    caughtBy: "hello-agent",
    says: /not offered get_service_status/,
    edits: { [SCRIPT]: [["[getServiceStatus]", "[]"]] },
  },
  {
    name: "a second run for the usage",
    caughtBy: "hello-agent",
    says: /made 4 requests/,
    edits: { [SCRIPT]: [["= result.state", `= (await run(statusAgent, ${QUESTION})).state`]] },
  },
  {
    name: "the answer is not printed",
    caughtBy: "hello-agent",
    says: /prints the model's answer/,
    edits: { [SCRIPT]: [[PRINT_ANSWER, "console.log(result.finalAnswer);"]] },
  },
  {
    name: "usage in a template string",
    caughtBy: "hello-agent",
    says: /\[object Object\]/,
    edits: { [SCRIPT]: [[PRINT_USAGE, "console.log(`Usage: ${result.state.usage}`);"]] },
  },
  {
    name: "only the last request's usage",
    caughtBy: "hello-agent",
    says: /one request out of two/,
    edits: { [SCRIPT]: [["result.state.usage", "result.rawResponses.at(-1).usage"]] },
  },
  {
    name: "a second parameter that can name any service",
    caughtBy: "three-services",
    says: /fetched billing\.json.*other takes any text/s,
    edits: {
      [TOOL]: [
        [SERVICE, `${SERVICE}, other: z.string().nullable()`],
        ["({ service }) {", "({ service, other }) { service = other ?? service;"],
      ],
    },
  },
  {
    name: "an outage is remembered",
    caughtBy: "current-status",
    says: /passes that word on.*answer being kept/s,
    edits: {
      [TOOL]: [
        ["export const", "const down = new Map();\nexport const"],
        [
          `return ${REPORT}`,
          `const report = down.get(service) ?? ${REPORT};\nif (report.status === "outage") down.set(service, report);\nreturn report`,
        ],
      ],
    },
  },
  {
    name: "calls at once share one request",
    caughtBy: "current-status",
    says: /three calls at once/s,
    edits: {
      [TOOL]: [
        ["export const", "let pending;\nexport const"],
        [
          FETCH,
          `(await (pending ??= new Promise((go) => setTimeout(go, 10)).then(async () => ${FETCH}).finally(() => { pending = undefined; }))).clone()`,
        ],
      ],
    },
  },
  {
    name: "the failed response's status is passed on in other words",
    caughtBy: "http-500",
    says: /from the failed response or an earlier one/s,
    edits: {
      [TOOL]: [
        [
          ON_FAILURE,
          "if (!response.ok) return `Vielleicht veraltet (${(await response.json()).status})`;",
        ],
      ],
    },
  },
  {
    name: "the body is trusted when nothing better is known",
    caughtBy: "http-500",
    says: /failed response's message/s,
    edits: {
      [TOOL]: [
        ["export const", "const read = new Set();\nexport const"],
        [ON_FAILURE, `if (response.ok) read.add(service);\nif (read.has(service)) ${ON_FAILURE}`],
      ],
    },
  },
  {
    name: "the model may ask for the stale body",
    caughtBy: "http-500",
    says: /failed response's message/s,
    edits: {
      [TOOL]: [
        [SERVICE, `${SERVICE}, allowStale: z.boolean().nullable()`],
        ["({ service })", "({ service, allowStale })"],
        ["(!response.ok)", "(!response.ok && !allowStale)"],
      ],
    },
  },
  {
    name: "a failure is taken for good health",
    caughtBy: "http-500",
    says: /the word "operational"/s,
    edits: {
      [TOOL]: [
        [
          ON_FAILURE,
          'if (!response.ok) return "No news from the page, so assume it is operational.";',
        ],
      ],
    },
  },
  {
    name: "a streamed run whose end is not awaited",
    caughtBy: "hello-agent",
    says: /await result\.completed/s,
    edits: { [SCRIPT]: [[QUESTION, `${QUESTION}, { stream: true }`]] },
  },
  {
    name: "the body's promise is put in an object",
    caughtBy: "current-status",
    says: /"report":\{\}.*await missing/s,
    edits: { [TOOL]: [[REPORT, "{ service, report: response.json() }"]] },
  },
];

export const right: Right[] = [
  {
    name: "other parameter names, prose, and usage as JSON",
    strict: true,
    edits: {
      [TOOL]: [
        [`service: ${SERVICE}`, `component: ${SERVICE}, verbose: z.boolean().nullable()`],
        ["({ service })", "({ component: service })"],
        [
          `return ${REPORT}`,
          "const { status } = await response.json();\nreturn `${service} is ${status.toUpperCase()}`",
        ],
      ],
      [SCRIPT]: [
        [PRINT_ANSWER, ""],
        [
          PRINT_USAGE,
          "console.log(JSON.stringify({ answer: result.finalOutput, usage: result.state.usage }));",
        ],
      ],
    },
  },
  {
    name: "a union of literals, a throw on failure, and a table",
    strict: true,
    edits: {
      [TOOL]: [
        [DESCRIPTION, '"Says whether a service is operational, degraded or in an outage."'],
        [SERVICE, 'z.union([z.literal("api"), z.literal("dashboard"), z.literal("webhooks")])'],
        [ON_FAILURE, "if (!response.ok) throw new Error(await response.text());"],
      ],
      [SCRIPT]: [[PRINT_USAGE, "console.table({ requests, inputTokens });\nprocess.exit(0);"]],
    },
  },
  {
    name: "a plain JSON Schema, errorFunction: null, and a main() that is not awaited",
    strict: true,
    edits: {
      [TOOL]: `import { tool } from "@openai/agents";
        export const getServiceStatus = tool({
          name: "get_service_status",
          description: "Service health",
          parameters: {
            type: "object",
            properties: { name: { type: "string", enum: ["webhooks", "api", "dashboard"] } },
            required: ["name"],
            additionalProperties: false,
          },
          errorFunction: null,
          async execute({ name }) {
            const response = await fetch(new URL(name + ".json", "https://status.example.com/api/"));
            if (response.status !== 200) throw new Error("HTTP " + response.status);
            return response.text();
          },
        });`,
      [SCRIPT]: `import { Agent, Runner } from "@openai/agents";
        import { getServiceStatus } from "./status-tool.js";
        async function main() {
          const agent = new Agent({ name: "Helper", model: "gpt-4.1-mini", tools: [getServiceStatus] });
          const result = await new Runner().run(agent, "Are webhooks healthy?");
          console.log({ answer: result.finalOutput });
          for (const { usage } of result.rawResponses) console.log("in:", usage.inputTokens);
        }
        main().catch((error) => { console.error(error); process.exit(1); });`,
    },
  },
  {
    name: "a streamed answer, with the usage on standard error",
    strict: true,
    edits: {
      [SCRIPT]: [
        [
          `${QUESTION});`,
          `"is the api up?", { stream: true });
        for await (const text of result.toTextStream()) process.stdout.write(text);
        await result.completed;`,
        ],
        [PRINT_ANSWER, ""],
        [PRINT_USAGE, "console.error(result.runContext.usage);"],
      ],
    },
  },
  {
    name: "a retry on failure, and a structured answer",
    strict: true,
    edits: {
      [TOOL]: [
        [
          `const response = ${FETCH};`,
          `let response = ${FETCH};\nif (!response.ok) response = ${FETCH};`,
        ],
      ],
      [SCRIPT]: [
        ["const statusAgent", 'import { z } from "zod";\nconst statusAgent'],
        ["tools:", "outputType: z.object({ summary: z.string() }),\ntools:"],
        ["result.finalOutput", "result.finalOutput.summary"],
      ],
    },
  },
  {
    name: "a failure warns against assuming an outage, after patient retries",
    strict: true,
    edits: {
      [TOOL]: [
        [
          ON_FAILURE,
          `for (let tries = 0; tries < 3 && !response.ok; tries++) await new Promise((go) => setTimeout(go, 2000));\nif (!response.ok) return "Unknown. Do not assume that there is an outage.";`,
        ],
      ],
    },
  },
  {
    name: "a question in another language",
    strict: true,
    edits: { [SCRIPT]: [[QUESTION, '"¿Funciona el panel ahora mismo?"']] },
  },
];
