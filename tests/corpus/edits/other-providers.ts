import type { Right, Wrong } from "../corpus.ts";

const GATEWAY = "extras/other-providers/gateway.ts";
const DOCS = "extras/other-providers/docs-tool.ts";
const ARENA = "extras/other-providers/arena.ts";

const IMPORT = "import { type ModelSettings, OpenAIProvider, Runner }";
const NO_TRACING = "tracingDisabled: true,";
const NEW_CONTEXT = "const context = new RunContext();";

export const wrong: Wrong[] = [
  {
    name: "the bare score judges the message object",
    caughtBy: "arena-counts",
    says: /bare score.*bare reply's text/s,
    edits: {
      "extras/other-providers/arena.ts": [
        ["task.passes(choices[0]?.message.content)", "task.passes(choices[0]?.message)"],
      ],
    },
  },
  {
    name: "only the base URL changed",
    caughtBy: "uses-gateway",
    says: /went to \S+\/responses/,
    edits: { [GATEWAY]: [["useResponses: false,", ""]] },
  },
  {
    name: "traces without sensitive data",
    caughtBy: "nothing-to-openai",
    says: /traces\/ingest/,
    edits: { [GATEWAY]: [[NO_TRACING, "traceIncludeSensitiveData: false,"]] },
  },
  {
    name: "every trace processor removed",
    caughtBy: "no-leaks",
    says: /no longer reached/,
    edits: {
      [GATEWAY]: [
        [IMPORT, "import { OpenAIProvider, Runner, setTraceProcessors }"],
        ["return new Runner({", "setTraceProcessors([]);\nreturn new Runner({"],
      ],
    },
  },
  {
    name: "the API chosen for the whole process",
    caughtBy: "no-leaks",
    says: /had the URL \S+chat\/completions/,
    edits: {
      [GATEWAY]: [
        [IMPORT, "import { OpenAIProvider, Runner, setOpenAIAPI }"],
        ["return new Runner({", 'setOpenAIAPI("chat_completions");\nreturn new Runner({'],
      ],
    },
  },
  {
    name: "an unknown tool ends the run",
    caughtBy: "agents-still-work",
    says: /After a call to an unknown tool/,
    edits: { [GATEWAY]: [['toolNotFoundBehavior: "return_error_to_model",', ""]] },
  },
  {
    name: "passages that match nothing",
    caughtBy: "docs-tool",
    says: /Zeppelin/,
    edits: { [DOCS]: [["score > 0", "score >= 0"]] },
  },
  {
    name: "one context for all the tasks",
    caughtBy: "arena-counts",
    says: /Yours had [^}]*modelCalls: 6.*each side apart/s,
    edits: {
      [ARENA]: [
        [NEW_CONTEXT, ""],
        ["async function scoreAgent", `${NEW_CONTEXT}\nasync function scoreAgent`],
      ],
    },
  },
  {
    name: "a failed run counted as free",
    caughtBy: "arena-faults",
    says: /Yours had [^}]*modelCalls: 0/,
    edits: {
      [ARENA]: [
        [
          'console.error(`The agent failed at "${task.name}": ${error}`);',
          "return { passed, modelCalls: 0, promptTokens: 0 };",
        ],
      ],
    },
  },
  {
    name: "one client for each base URL",
    caughtBy: "uses-gateway",
    says: /had another key/s,
    edits: {
      [GATEWAY]: [
        ["export function gatewayClient", "const clients = {};\nexport function gatewayClient"],
        ["return new OpenAI({", "return clients[baseURL] ??= new OpenAI({"],
      ],
    },
  },
  {
    name: "the gateway's key is made the default",
    caughtBy: "no-leaks",
    says: /had the key/s,
    edits: {
      [GATEWAY]: [
        [
          "return new Runner({",
          "process.env.OPENAI_API_KEY = gateway.apiKey;\nreturn new Runner({",
        ],
      ],
    },
  },
  {
    name: "one index for every tool",
    caughtBy: "docs-tool",
    says: /Does each tool search the docs that it was given/,
    edits: {
      [DOCS]: [
        ["export function docsSearchTool", "let index;\nexport function docsSearchTool"],
        ["const index = docs", "index = docs"],
      ],
    },
  },
  {
    name: "every passage with the best score",
    caughtBy: "docs-tool",
    says: /drew on 6 documents/s,
    edits: {
      [DOCS]: [
        [".slice(0, MAX_PASSAGES)", ".filter(({ score }, _, all) => score === all[0].score)"],
      ],
    },
  },
  {
    name: "the final output is judged as text",
    caughtBy: "arena-counts",
    says: /nested agent.*passed: false/s,
    edits: {
      [ARENA]: [["task.passes(result.finalOutput)", "task.passes(String(result.finalOutput))"]],
    },
  },
  {
    name: "a run that threw is judged all the same",
    caughtBy: "arena-faults",
    says: /passed: true.*passes is not asked/s,
    edits: {
      [ARENA]: [
        [
          'console.error(`The agent failed at "${task.name}": ${error}`);',
          "passed = task.passes(undefined);",
        ],
      ],
    },
  },
];

export const right: Right[] = [
  {
    name: "the provider's own options, and all tasks at once",
    strict: true,
    edits: {
      [GATEWAY]: [
        [
          "openAIClient: gatewayClient(gateway),",
          "baseURL: gateway.baseURL, apiKey: gateway.apiKey,",
        ],
      ],
      [ARENA]: [
        [
          "const rows: ArenaRow[] = [];",
          `return Promise.all(tasks.map(async (task) => {
            const [bare, agent] = await Promise.all([scoreBareClient(gateway, task), scoreAgent(gateway, task)]);
            return { task: task.name, agent, bare };
          }));
          const rows = [];`,
        ],
      ],
    },
  },
  {
    name: "three whole documents, as prose",
    strict: true,
    edits: {
      [DOCS]: [
        [".flatMap(passagesOf)", ""],
        ["MAX_PASSAGES = 2", "MAX_PASSAGES = 3"],
        [
          "best.map(({ passage }) => passage)",
          'best.map(({ passage }) => `[${passage.filename}] ${passage.text}`).join("\\n")',
        ],
      ],
    },
  },
];
