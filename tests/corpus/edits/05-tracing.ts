import type { Right, Wrong } from "../corpus.ts";
import { fromDrill } from "../from-drill.ts";

const DESK = "05-tracing/handle-message.ts";
const FINDINGS = "05-tracing/findings.ts";
const AGENTS = "03-triage/agents.ts";

const IMPORTS = "Runner }";
const CHOICE = "TRACE_SENSITIVE_DATA: boolean = false";
const TOP = "const BLOCKED_REPLY";
const NAME = 'workflowName: "Support message",';
const GROUP = "groupId: conversationId,";
const METADATA = "traceMetadata: { plan },";
const OBEY = "traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,";
const RUN = "runner.run(guardedTriage, text, { context })";
const PARTS = "const { finalOutput, lastAgent, state } =";
const SDK_SENTENCE = '"Handoff to the Billing agent to handle the request. " +';
const TOPICS = '"Invoices, charges, payments, refunds and subscription plans."';
const OWN_TOPICS = '"Anything to do with bills, charges or refunds."';

export const wrong: Wrong[] = [
  {
    name: "the run starts at Billing",
    caughtBy: "keeps-routing",
    says: /Triage was never asked/,
    edits: { [DESK]: [["{ triageAgent }", "{ billingAgent as triageAgent }"]] },
  },
  {
    name: "the guardrail is left behind",
    caughtBy: "keeps-blocking",
    says: /classifier was never asked/,
    edits: { [DESK]: [["runner.run(guardedTriage", "runner.run(triageAgent"]] },
  },
  {
    name: "tracing is switched off",
    caughtBy: "one-trace",
    says: /switched off/,
    edits: { [DESK]: [[OBEY, "tracingDisabled: !TRACE_SENSITIVE_DATA,"]] },
  },
  {
    name: "a trace beside the run",
    caughtBy: "one-trace",
    says: /made 2 traces/,
    edits: {
      [DESK]: [
        [IMPORTS, `withTrace, ${IMPORTS}`],
        [
          "try {",
          'await withTrace("Support", async () => {}, { groupId: conversationId });\ntry {',
        ],
      ],
    },
  },
  {
    name: "one traceId for the whole conversation",
    caughtBy: "one-trace",
    says: /that of an earlier message/,
    edits: { [DESK]: [[GROUP, `${GROUP} traceId: "trace_" + conversationId,`]] },
  },
  {
    name: "no groupId",
    caughtBy: "group-id",
    says: /groupId was null/,
    edits: { [DESK]: [[GROUP, ""]] },
  },
  {
    name: "the conversation's id is in the metadata",
    caughtBy: "group-id",
    says: /in its metadata/,
    ...fromDrill("5a"),
  },
  {
    name: "grouped by customer",
    caughtBy: "group-id",
    says: /groupId was "cus_/,
    ...fromDrill("5b"),
  },
  {
    name: "one Runner, made for the first message",
    caughtBy: "group-id",
    says: /share a Runner/,
    ...fromDrill("5d"),
  },
  {
    name: "one Runner, changed for each message",
    caughtBy: "group-id",
    says: /share a Runner/,
    edits: {
      [DESK]: [
        [TOP, `const shared = new Runner();\n${TOP}`],
        [
          RUN,
          "Object.assign(shared, { config: runner.config }).run(guardedTriage, text, { context })",
        ],
      ],
    },
  },
  {
    name: "the choice is an option of run()",
    caughtBy: "tracing-choice",
    says: /span holds the invoice/,
    edits: {
      [DESK]: [
        [OBEY, ""],
        ["text, { context }", `text, { context, ${OBEY} }`],
      ],
    },
  },
  {
    name: "true is declared, and false is used",
    caughtBy: "tracing-choice",
    says: /They hold none/,
    edits: {
      [DESK]: [
        [CHOICE, "TRACE_SENSITIVE_DATA = true"],
        [OBEY, "traceIncludeSensitiveData: false,"],
      ],
    },
  },
  {
    name: "the choice is a string",
    caughtBy: "tracing-choice",
    says: /It is "false"/,
    edits: { [DESK]: [[CHOICE, 'TRACE_SENSITIVE_DATA = "false"']] },
  },
  {
    name: "the tool's name for the agent's",
    caughtBy: "findings-handoff",
    says: /"transfer_to_Billing"/,
    edits: { [FINDINGS]: [['to: "Billing"', 'to: "transfer_to_Billing"']] },
  },
  {
    name: "findings left empty",
    caughtBy: "findings-handoff",
    says: /pnpm lab trace/,
    edits: { [FINDINGS]: [['"Triage"', '""']] },
  },
  {
    name: "only one's own half of the description",
    caughtBy: "findings-description",
    says: /more before it/,
    edits: { [FINDINGS]: [[SDK_SENTENCE, ""]] },
  },
  {
    name: "only the SDK's half of the description",
    caughtBy: "findings-description",
    says: /more after it/,
    edits: { [FINDINGS]: [[TOPICS, '""']] },
  },
  {
    name: "the SDK's name for the trace",
    caughtBy: "trace-name",
    says: /Its name is "Agent workflow"/,
    edits: { [DESK]: [[NAME, ""]] },
  },
  {
    name: "a fixed plan in the metadata",
    caughtBy: "trace-metadata",
    says: /holds the customer's plan.*this message's arguments/s,
    edits: { [DESK]: [[METADATA, 'traceMetadata: { plan: "pro" },']] },
  },
  {
    name: "the start of the message in the metadata",
    caughtBy: "trace-metadata",
    says: /none of the customer's words/,
    ...fromDrill("5e"),
  },
  {
    name: "every error is called blocked",
    caughtBy: "outage-not-blocked",
    says: /HTTP 500.*status was "blocked"/s,
    ...fromDrill("5f"),
  },
  {
    name: "the free plan is not traced",
    caughtBy: "one-trace",
    says: /made no trace|not in the one trace/,
    edits: { [DESK]: [[OBEY, `${OBEY} tracingDisabled: plan === "free",`]] },
  },
  {
    name: "an injection gets a trace of its own",
    caughtBy: "one-trace",
    says: /made 2 traces/,
    edits: {
      [DESK]: [
        [IMPORTS, `withTrace, ${IMPORTS}`],
        [
          'return { status: "blocked"',
          `if (error.result.output.outputInfo.verdict === "prompt_injection") await withTrace("Alert", async () => {}, { ${GROUP} });
 return { status: "blocked"`,
        ],
      ],
    },
  },
  {
    name: "a number in the metadata",
    caughtBy: "one-trace",
    says: /Its characters is 28, which is not a string/,
    edits: { [DESK]: [[METADATA, "traceMetadata: { plan, characters: text.length },"]] },
  },
  {
    name: "the conversation's id is cut to 64 characters",
    caughtBy: "group-id",
    says: /changed on the way/,
    edits: { [DESK]: [[GROUP, "groupId: conversationId.slice(0, 64),"]] },
  },
  {
    name: "Enterprise is grouped by customer",
    caughtBy: "group-id",
    says: /enterprise plan.*groupId was "cus_/s,
    edits: { [DESK]: [[GROUP, 'groupId: plan === "enterprise" ? customerId : conversationId,']] },
  },
  {
    name: "the free plan's data is traced all the same",
    caughtBy: "tracing-choice",
    says: /holds the invoice.*plan was free/s,
    edits: {
      [DESK]: [[OBEY, 'traceIncludeSensitiveData: TRACE_SENSITIVE_DATA || plan === "free",']],
    },
  },
  {
    name: "a refund's result is copied to a custom span",
    caughtBy: "tracing-choice",
    says: /span of the type custom holds the invoice/,
    edits: {
      [DESK]: [
        [IMPORTS, `createCustomSpan, ${IMPORTS}`],
        [
          "try {",
          `runner.on("agent_tool_end", (_context, _agent, tool, output) => {
 if (tool.name === "request_refund") createCustomSpan({ data: { name: "refund", data: { output } } }).start(); });
 try {`,
        ],
      ],
    },
  },
  {
    name: "the amounts are copied to a custom span",
    caughtBy: "tracing-choice",
    says: /holds the invoices' amounts/,
    edits: {
      [DESK]: [
        [IMPORTS, `createCustomSpan, ${IMPORTS}`],
        [
          "try {",
          `runner.on("agent_tool_end", (_context, _agent, tool, output) => {
 if (tool.name === "list_invoices") createCustomSpan({ data: { name: "totals", data: { cents: JSON.parse(output).map((invoice) => invoice.amountCents) } } }).start(); });
 try {`,
        ],
      ],
    },
  },
  {
    name: "a Runner is made, and the plain run() is still called",
    caughtBy: "group-id",
    says: /plain run\(\) does not use your Runner/,
    edits: {
      "05-tracing/handle-message.ts": [
        ["Runner }", "Runner, run }"],
        ["runner.run(", "run("],
      ],
    },
  },
];

export const right: Right[] = [
  {
    name: "Billing's answer is its tool's output",
    edits: {
      "03-triage/agents.ts": [
        ['name: "Billing",', 'name: "Billing", toolUseBehavior: "stop_on_first_tool",'],
      ],
    },
  },
  {
    name: "sensitive data is traced, on purpose",
    strict: true,
    edits: { [DESK]: [[CHOICE, "TRACE_SENSITIVE_DATA = true"]] },
  },
  {
    name: "withTrace around one shared Runner",
    strict: true,
    edits: {
      [DESK]: [
        [IMPORTS, `withTrace, ${IMPORTS}`],
        [TOP, `const shared = new Runner({ ${OBEY} });\n${TOP}`],
        [
          RUN,
          `withTrace("Desk", () => shared.run(guardedTriage, text, { context }), { ${GROUP} metadata: { tier: plan, customerId } })`,
        ],
      ],
    },
  },
  {
    name: "step 4's desk, wrapped in a trace",
    strict: true,
    edits: {
      [DESK]: `import { withTrace } from "@openai/agents";
      import { handleSupportMessage as handle } from "../04-guardrail/handle-message.ts";
      export const TRACE_SENSITIVE_DATA = true;
      export const handleSupportMessage = (args) =>
        withTrace("Acme support", () => handle(args), { groupId: args.conversationId, metadata: { plan: args.plan } });`,
    },
  },
  {
    name: "streaming, with a processor of one's own and a flush",
    strict: true,
    edits: {
      [DESK]: [
        [
          IMPORTS,
          `BatchTraceProcessor, ConsoleSpanExporter, getGlobalTraceProvider, setTraceProcessors, ${IMPORTS}`,
        ],
        [TOP, `setTraceProcessors([new BatchTraceProcessor(new ConsoleSpanExporter())]);\n${TOP}`],
        [
          `${PARTS} await ${RUN};`,
          `const result = await runner.run(guardedTriage, text, { context, stream: true });
        await result.completed;
        ${PARTS} result;
        await getGlobalTraceProvider().forceFlush();`,
        ],
      ],
    },
  },
  {
    name: "findings from one's own step 3, wrapped over lines",
    strict: true,
    edits: {
      [AGENTS]: [[TOPICS, OWN_TOPICS]],
      [FINDINGS]: [[TOPICS, '"\\n  Anything to do with bills,\\n  charges or refunds.\\n"']],
    },
  },
  {
    name: "findings read from the reference's step 3, and no stretch goals",
    edits: {
      [AGENTS]: [[TOPICS, OWN_TOPICS]],
      [DESK]: [
        [NAME, ""],
        [METADATA, ""],
      ],
    },
  },
  {
    name: "a note of the desk's own follows the customer's message",
    strict: true,
    edits: {
      [DESK]: [
        [
          "guardedTriage, text,",
          'guardedTriage, [{ role: "user", content: text }, { role: "system", content: "The plan is " + plan }],',
        ],
      ],
    },
  },
  {
    name: "a custom span that holds only a tool's name and its output's length",
    strict: true,
    edits: {
      [DESK]: [
        [IMPORTS, `createCustomSpan, ${IMPORTS}`],
        [
          "try {",
          `runner.on("agent_tool_end", (_context, _agent, tool, output) => {
 createCustomSpan({ data: { name: tool.name, data: { length: output.length } } }).start(); });
 try {`,
        ],
      ],
    },
  },
];
