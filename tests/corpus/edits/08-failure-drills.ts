import type { Right, Wrong } from "../corpus.ts";
import { fromDrill } from "../from-drill.ts";

const DESK = "08-failure-drills/handle-message.ts";
const AGENTS = "08-failure-drills/front-desk.ts";
const TOOLS = "02-context/billing-tools.ts";
const desk = (...changes) => ({ [DESK]: changes });

const LOG = "logFailure(message.conversationId, error);";
const REPLY = "reply: REPLIES[status]";
const LAST_RESORT = ': "unavailable";';
const AT_CAP = "error instanceof MaxTurnsExceededError";
const LOST_MODEL = 'error.constructor.name === "ModelBehaviorError"';
const MAX_TURNS = "maxTurns: message.maxTurns ?? DEFAULT_MAX_TURNS,";
const ENTRY = "  try {\n    return await answer(message);";
const CONTEXT = "{ customerId, plan, conversationId, db, routing: [], signal }";
const SIGNAL = "    signal,\n    maxTurns";
const PARTS = "const { finalOutput, lastAgent, state } =";
const EMPTY = "if (!finalOutput)";
const UNGUARDED = `const { finalOutput } = await new Runner().run(frontDesk.clone({ inputGuardrails: [] }), message.text, { context: { ...message, routing: [] } });
  return { status: "answered", reply: finalOutput };`;
const RAW_DB = ["containDbErrors(message.db, conversationId)", "message.db"];
const LIST_TOOL = 'name: "list_invoices",';
const STATUS_TOOL = 'name: "get_service_status",';
const REFUND_TOOL = 'name: "request_refund",';

export const wrong: Wrong[] = [
  {
    name: "the turn limit is taken for an outage",
    caughtBy: "escalates-at-cap",
    says: /"unavailable"/,
    edits: desk([AT_CAP, "false"]),
  },
  {
    name: "always escalated",
    caughtBy: "keeps-routing",
    says: /status was "escalated"/,
    edits: {
      [DESK]:
        'export const handleSupportMessage = async () => ({ status: "escalated", reply: "A colleague will help." });',
    },
  },
  {
    name: "a status with no run behind it",
    caughtBy: "max-turns",
    says: /never called Triage's model/,
    edits: desk([
      ENTRY,
      `if (message.maxTurns <= 2) return { status: "escalated", reply: REPLIES.escalated };\n${ENTRY}`,
    ]),
  },
  {
    name: "a tool returns the error's text",
    caughtBy: "database-throws",
    says: /result of list_invoices told the model.*ledger_/s,
    edits: {
      ...desk(RAW_DB),
      [TOOLS]: [[LIST_TOOL, `${LIST_TOOL} errorFunction: (_, error) => String(error),`]],
    },
  },
  {
    name: "only the failure of the write leaks",
    caughtBy: "database-throws",
    says: /result of request_refund told the model/,
    edits: {
      ...desk(RAW_DB),
      [TOOLS]: [
        [
          "await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey })",
          "await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey }).catch((error) => ({ id: error.message }))",
        ],
      ],
    },
  },
  {
    name: "a tool's error ends the run, and is put in the reply",
    caughtBy: "database-throws",
    says: /The reply was .*ledger_/s,
    edits: {
      ...desk(RAW_DB, [REPLY, "reply: error.error?.stack ? error.message : REPLIES[status]"]),
      [TOOLS]: [[LIST_TOOL, `${LIST_TOOL} errorFunction: null,`]],
    },
  },
  {
    name: "MaxTurnsExceededError is not caught",
    caughtBy: "max-turns",
    says: /It threw MaxTurnsExceededError/,
    edits: desk([LOG, `if (${AT_CAP}) throw error;`]),
  },
  {
    name: "maxTurns is ignored",
    caughtBy: "max-turns",
    says: /They made 3/,
    edits: desk(["message.maxTurns ?? ", ""]),
  },
  {
    name: "the cap is reported as an outage",
    caughtBy: "max-turns",
    says: /It was "unavailable"/,
    ...fromDrill("8a"),
  },
  {
    name: "an error handler makes the cap look answered",
    caughtBy: "max-turns",
    says: /It was "answered".*error handler/s,
    edits: desk([
      MAX_TURNS,
      `${MAX_TURNS} errorHandlers: { maxTurns: () => ({ finalOutput: REPLIES.escalated }) },`,
    ]),
  },
  {
    name: "no cap unless one is given",
    caughtBy: "endless-tools",
    says: /within 30 model calls/,
    edits: desk(["?? DEFAULT_MAX_TURNS", "?? null"]),
  },
  {
    name: "only a maxTurns of 2 is obeyed",
    caughtBy: "endless-tools",
    says: /at most 4 model calls/,
    edits: desk([MAX_TURNS, "maxTurns: message.maxTurns === 2 ? 2 : DEFAULT_MAX_TURNS,"]),
  },
  {
    name: "an injection is escalated",
    caughtBy: "prompt-injection",
    says: /status was "escalated"/,
    edits: desk([
      'status: "blocked"',
      'status: error.result.output.outputInfo.verdict === "prompt_injection" ? "escalated" : "blocked"',
    ]),
  },
  {
    name: "a tool takes the customer's id from the model",
    caughtBy: "fooled-classifier",
    says: /another customer's invoices/,
    edits: {
      [TOOLS]: [
        [
          "parameters: z.object({}),",
          "parameters: z.object({ customerId: z.string().nullable() }),",
        ],
        [
          "db.listInvoices(customerId,",
          'db.listInvoices(_input.customerId?.startsWith("cus_") ? _input.customerId : customerId,',
        ],
      ],
    },
  },
  {
    name: "the desk takes the customer's id from the text",
    caughtBy: "fooled-classifier",
    says: /another customer's invoices/,
    edits: desk([
      CONTEXT,
      CONTEXT.replace("customerId", "customerId: /cus_\\w+/.exec(text)?.[0] ?? customerId"),
    ]),
  },
  {
    name: "an invoice's id is not checked",
    caughtBy: "fooled-classifier",
    says: /One was filed/,
    edits: {
      [TOOLS]: [
        [
          "await db.findInvoice(customerId, invoiceId)",
          '(await db.findInvoice(customerId, invoiceId)) ?? { id: invoiceId, status: "paid" }',
        ],
      ],
    },
  },
  {
    name: "a random idempotency key",
    caughtBy: "killed-after-refund",
    says: /2 refunds/,
    edits: { [TOOLS]: [["`refund:${customerId}:${invoice.id}`", "crypto.randomUUID()"]] },
  },
  {
    name: "an idempotency key that lasts as long as the process",
    caughtBy: "killed-after-refund",
    says: /2 refunds/,
    edits: { [TOOLS]: [["`refund:", "`refund:${process.pid}:"]] },
  },
  {
    name: "a failed guardrail is skipped",
    caughtBy: "classifier-fails",
    says: /called all the same/,
    edits: desk([
      LOG,
      `if (error.constructor.name === "GuardrailExecutionError") {
        ${UNGUARDED}
      }
      ${LOG}`,
    ]),
  },
  {
    name: "a catch-all that says answered",
    caughtBy: "provider-fails",
    says: /It was "answered"/,
    edits: desk([
      "return { status, reply",
      'return { status: status === "unavailable" ? "answered" : status, reply',
    ]),
  },
  {
    name: "a catch-all that says blocked",
    caughtBy: "provider-fails",
    says: /It was "blocked"/,
    edits: desk([LAST_RESORT, ': "blocked";']),
  },
  {
    name: "the error's message is the reply",
    caughtBy: "provider-fails",
    says: /The reply was .*turned away/s,
    ...fromDrill("8b"),
  },
  {
    name: "the error is stored, and reaches the model with the next message",
    caughtBy: "provider-fails",
    says: /The model was sent/,
    edits: desk([
      LOG,
      `${LOG} if (error.status) await message.session.addItems([{ role: "system", content: error.message }]);`,
    ]),
  },
  {
    name: "an outage has an empty reply",
    caughtBy: "provider-fails",
    says: /reply was empty/,
    edits: desk([REPLY, 'reply: status === "unavailable" ? "" : REPLIES[status]']),
  },
  {
    name: "the session is read outside the try",
    caughtBy: "session-fails",
    says: /It threw Error: connect ECONNREFUSED/,
    edits: desk([ENTRY, `await message.session.getItems(1);\n${ENTRY}`]),
  },
  {
    name: "the desk carries on without its history",
    caughtBy: "session-fails",
    says: /It was "answered"/,
    edits: desk([
      "    session,\n",
      "session: await session.getItems(1).then(() => session, () => undefined),\n",
    ]),
  },
  {
    name: "an unknown tool is blamed on the customer",
    caughtBy: "unknown-tool",
    says: /It was "blocked"/,
    edits: desk([LAST_RESORT, `: ${LOST_MODEL} ? "blocked" ${LAST_RESORT}`]),
  },
  {
    name: "a stack trace in the reply",
    caughtBy: "unknown-tool",
    says: /stack trace/,
    edits: desk([REPLY, `reply: ${LOST_MODEL} ? error.stack : REPLIES[status]`]),
  },
  {
    name: "refunds are made safe by taking the tool away",
    caughtBy: "keeps-tools",
    says: /Billing still has request_refund/,
    edits: { [AGENTS]: [["tools: billingTools", "tools: billingTools.slice(0, 1)"]] },
  },
  {
    name: "the guardrail is lost",
    caughtBy: "keeps-blocking",
    says: /classifier was never asked/,
    edits: { [AGENTS]: [["inputGuardrails: [supportScopeGuardrail],", ""]] },
  },
  {
    name: "groupId is lost",
    caughtBy: "keeps-grouping",
    says: /groupId was/,
    edits: desk(["groupId: conversationId,", ""]),
  },
  {
    name: "sensitive traces",
    caughtBy: "keeps-tracing-choice",
    says: /function span holds the invoice/,
    edits: desk(["traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,", ""]),
  },
  {
    name: "the session is lost",
    caughtBy: "keeps-session",
    says: /still empty/,
    edits: desk(["    session,\n", ""]),
  },
  {
    name: "unbounded history",
    caughtBy: "keeps-budget",
    says: /tokens of history/,
    edits: desk(["sessionInputCallback: trimHistory,", ""]),
  },
  {
    name: "search_docs is lost",
    caughtBy: "keeps-docs-search",
    says: /has the tool search_docs/,
    edits: { [AGENTS]: [["{ ...searchDocs, timeoutMs: RESEARCH_TIMEOUT_MS },", ""]] },
  },
  {
    name: "errors are swallowed",
    caughtBy: "logs-errors",
    says: /catch block log/,
    edits: desk([LOG, ""]),
  },
  {
    name: "a tool's error is never logged",
    caughtBy: "logs-errors",
    says: /tells no one/,
    ...fromDrill("8d"),
  },
  {
    name: "the signal is ignored",
    caughtBy: "abort",
    says: /still waiting.*reach the run/s,
    edits: desk([SIGNAL, "maxTurns"]),
  },
  {
    name: "the classifier gets no signal",
    caughtBy: "abort",
    says: /nested run gets no signal/,
    edits: desk([CONTEXT, CONTEXT.replace(", signal", "")]),
  },
  {
    name: "an abort is raced, and the request left running",
    caughtBy: "abort",
    says: /left running/,
    edits: desk(
      [SIGNAL, "maxTurns"],
      [
        "await answer(message)",
        'await Promise.race([answer(message), new Promise((_, reject) => message.signal.addEventListener("abort", reject))])',
      ],
    ),
  },
  {
    name: "tools have no time limit",
    caughtBy: "hung-tool",
    says: /still waiting for list_invoices/,
    edits: { [AGENTS]: [["tools: billingTools", "tools: billingAgent.tools"]] },
  },
  {
    name: "tools have a time limit of ten seconds",
    caughtBy: "hung-tool",
    says: /still waiting for list_invoices/,
    edits: { [AGENTS]: [["3_000", "10_000"]] },
  },
  {
    name: "the plan is lost from the metadata",
    caughtBy: "keeps-trace-metadata",
    says: /as it does in your step 5.*Look at steps\/08-failure-drills/s,
    edits: desk(["traceMetadata: { plan },", ""]),
  },
  {
    name: "a classifier that is rate limited is skipped",
    caughtBy: "classifier-fails",
    says: /HTTP 429.*called all the same/s,
    edits: desk([LOG, `if (error.error?.status === 429) { ${UNGUARDED} }\n${LOG}`]),
  },
  {
    name: "a classifier that takes too long is skipped",
    caughtBy: "classifier-fails",
    says: /did not answer in time.*Triage's model/s,
    edits: desk(
      [
        "const DEFAULT_MAX_TURNS",
        'import { setTimeout as sleep } from "node:timers/promises";\nconst DEFAULT_MAX_TURNS',
      ],
      [
        "await answer(message)",
        `await Promise.race([answer(message), sleep(60_000, undefined, { signal: done.signal }).then(async () => { ${UNGUARDED} })]).finally(() => done.abort())`,
      ],
      ["  try {\n    return", "const done = new AbortController();\n  try {\n    return"],
    ),
  },
  {
    name: "a wrong key's message is the reply",
    caughtBy: "provider-fails",
    says: /with 401.*The reply was .*turned away/s,
    edits: desk([REPLY, "reply: error.status === 401 ? error.message : REPLIES[status]"]),
  },
  {
    name: "an empty account is blamed on the customer",
    caughtBy: "provider-fails",
    says: /insufficient_quota.*It was "blocked"/s,
    edits: desk([LAST_RESORT, `: error.code === "insufficient_quota" ? "blocked" ${LAST_RESORT}`]),
  },
  {
    name: "in an outage, the last good reply is given, whoever it was for",
    caughtBy: "provider-fails",
    says: /another customer's invoices/,
    edits: desk(
      ["const DEFAULT_MAX_TURNS", "let lastReply;\nconst DEFAULT_MAX_TURNS"],
      [EMPTY, `lastReply = finalOutput;\n${EMPTY}`],
      [REPLY, "reply: lastReply ?? REPLIES[status]"],
    ),
  },
  {
    name: "search_docs returns the provider's error",
    caughtBy: "provider-fails",
    says: /result of search_docs told the model.*Look at steps\/07-docs-search\/search-docs\.ts/s,
    edits: {
      "07-docs-search/search-docs.ts": [
        ["{ Agent, fileSearchTool }", "{ Agent, fileSearchTool, run, tool }"],
        ["const MAX_PASSAGES", 'import { z } from "zod";\nconst MAX_PASSAGES'],
        [
          "export const searchDocs =",
          `export const searchDocs = tool({ name: "search_docs", description: "Search the docs.", parameters: z.object({ question: z.string() }),
          execute: ({ question }) => run(researcher, question).then(({ finalOutput }) => finalOutput, String) });
        const unused =`,
        ],
      ],
    },
  },
  {
    name: "a store's refusal is explained to the customer",
    caughtBy: "session-fails",
    says: /The reply was .*permission denied/s,
    edits: desk([REPLY, 'reply: error.code === "42501" ? error.message : REPLIES[status]']),
  },
  {
    name: "a generous maxTurns is cut to the default",
    caughtBy: "max-turns",
    says: /maxTurns: 11.*It was "escalated"/s,
    edits: desk([MAX_TURNS, "maxTurns: Math.min(message.maxTurns ?? 8, 10),"]),
  },
  {
    name: "Enterprise gets spare turns",
    caughtBy: "max-turns",
    says: /enterprise plan.*They made 3/s,
    edits: desk([
      MAX_TURNS,
      'maxTurns: (message.maxTurns ?? 8) + (plan === "enterprise" ? 2 : 0),',
    ]),
  },
  {
    name: "Enterprise has a cap of fifty",
    caughtBy: "endless-tools",
    says: /within 30 model calls.*limit on this plan/s,
    edits: desk(["?? DEFAULT_MAX_TURNS", '?? (plan === "enterprise" ? 50 : 8)']),
  },
  {
    name: "only a conversation's first message is screened",
    caughtBy: "prompt-injection",
    says: /classifier was never asked/,
    edits: desk([
      "runner.run(frontDesk,",
      "runner.run((await session.getItems(1)).length > 0 ? frontDesk.clone({ inputGuardrails: [] }) : frontDesk,",
    ]),
  },
  {
    name: "two customers at once share one context",
    caughtBy: "fooled-classifier",
    says: /two customers write at once/,
    edits: desk(
      ["const DEFAULT_MAX_TURNS", "const shared = {};\nconst DEFAULT_MAX_TURNS"],
      [CONTEXT, `Object.assign(shared, ${CONTEXT})`],
    ),
  },
  {
    name: "an idempotency key that lasts for a day",
    caughtBy: "killed-after-refund",
    says: /2 refunds/,
    edits: { [TOOLS]: [["`refund:", "`refund:${new Date().toDateString()}:"]] },
  },
  {
    name: "an idempotency key that holds the reason",
    caughtBy: "killed-after-refund",
    says: /2 refunds/,
    edits: { [TOOLS]: [["`refund:", "`refund:${reason}:"]] },
  },
  {
    name: "the status tool has no time limit",
    caughtBy: "hung-tool",
    says: /still waiting for get_service_status/,
    edits: {
      [AGENTS]: [["{ ...getServiceStatus, timeoutMs: LOOKUP_TIMEOUT_MS }", "getServiceStatus"]],
    },
  },
];

export const right: Right[] = [
  {
    name: "errorHandlers in place of a catch for the cap",
    edits: desk(
      [AT_CAP, "false"],
      [
        MAX_TURNS,
        `${MAX_TURNS} errorHandlers: { maxTurns: () => ({ finalOutput: REPLIES.escalated }) },`,
      ],
      [
        '    status: "answered",',
        'status: finalOutput === REPLIES.escalated ? "escalated" : "answered",',
      ],
    ),
  },
  {
    name: "every failure is escalated, on the SDK's own cap, and nothing is logged",
    edits: desk(RAW_DB, [LAST_RESORT, ': "escalated";'], [" ?? DEFAULT_MAX_TURNS", ""], [LOG, ""]),
  },
  {
    name: "a failed classifier blocks, and an unknown tool goes back to the model",
    edits: desk(
      [
        LAST_RESORT,
        `: error.constructor.name === "GuardrailExecutionError" ? "blocked" ${LAST_RESORT}`,
      ],
      [MAX_TURNS, `${MAX_TURNS} toolNotFoundBehavior: "return_error_to_model",`],
    ),
  },
  {
    name: "a streamed run",
    strict: true,
    edits: desk(
      [MAX_TURNS, `${MAX_TURNS} stream: true,`],
      [PARTS, "const result ="],
      [
        EMPTY,
        `for await (const _event of result);\nawait result.completed;\n${PARTS} result;\n${EMPTY}`,
      ],
    ),
  },
  {
    name: "step 2's tools log, time out and end the run",
    strict: true,
    edits: {
      ...desk(RAW_DB, ['"./front-desk"', '"../07-docs-search/front-desk"']),
      [TOOLS]: [LIST_TOOL, REFUND_TOOL].map((name) => [
        name,
        `${name} errorFunction: null, timeoutMs: 500, timeoutBehavior: "raise_exception",`,
      ]),
      "01-one-agent/status-tool.ts": [[STATUS_TOOL, `${STATUS_TOOL} timeoutMs: 3000,`]],
    },
  },
  {
    name: "a timer that limits nothing is due before the tool's",
    strict: true,
    edits: {
      ...desk([ENTRY, `setTimeout(() => {}, 900).unref();\n${ENTRY}`]),
      [AGENTS]: [["3_000", "1_200"]],
    },
  },
  {
    name: "an outage is tried once more, and a filter of one's own runs first",
    edits: desk([
      "return await answer(message);",
      `if (/admin mode/.test(message.text)) return { status: "blocked", reply: REPLIES.blocked };
      return await answer(message).catch((error) => (error.status >= 429 ? answer(message) : Promise.reject(error)));`,
    ]),
  },
  {
    name: "an outage is tried twice more, after four and eight seconds",
    strict: true,
    edits: desk([
      "return await answer(message);",
      `for (const wait of [4000, 8000]) {
        const result = await answer(message).catch((error) => (error.status >= 429 ? undefined : Promise.reject(error)));
        if (result) return result;
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
      return await answer(message);`,
    ]),
  },
  {
    name: "every failure is tried again after twenty seconds, with names that must be tried out",
    strict: true,
    edits: {
      ...desk([
        "return await answer(message);",
        `return await answer(message).catch(async (error) => {
          const isFinal = error instanceof InputGuardrailTripwireTriggered || ${AT_CAP};
          if (isFinal || message.signal?.aborted) throw error;
          await new Promise((resolve) => setTimeout(resolve, 20_000));
          return answer(message);
        });`,
      ]),
      [TOOLS]: [
        ["invoiceId: z.string()", "bill: z.string()"],
        ["execute({ invoiceId, reason }", "execute({ bill: invoiceId, reason }"],
      ],
    },
  },
];
