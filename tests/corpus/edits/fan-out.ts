import type { Right, Wrong } from "../corpus.ts";

const WORKER = "extras/fan-out/worker.ts";
const ORCHESTRATED = "extras/fan-out/orchestrated.ts";
const FIXED = "extras/fan-out/fixed.ts";
const ALL_AT_ONCE =
  "await Promise.all(SUBJECTS.map((subject) => reviewSubject(subject, runContext)));";
const APOLOGY = "return `${subject}: this part is missing, because it could not be looked up.`;";

export const wrong: Wrong[] = [
  {
    name: "each worker is told of the other subjects",
    caughtBy: "fixed-review",
    says: /One was sent invoices and/,
    edits: { [FIXED]: [["reviewSubject(subject,", "reviewSubject(`${subject}, of ${SUBJECTS}`,"]] },
  },
  {
    name: "one call a reply",
    caughtBy: "workers-overlap",
    says: /started only after another/,
    edits: {
      [ORCHESTRATED]: [
        [
          "tools: [workerTool],",
          "tools: [workerTool], modelSettings: { parallelToolCalls: false },",
        ],
      ],
    },
  },
  {
    name: "the tool drops the worker's answer",
    caughtBy: "one-answer",
    says: /what the worker for API status found/,
    edits: { [WORKER]: [["${result.finalOutput}", "done"]] },
  },
  {
    name: "the workers get the context without its RunContext",
    caughtBy: "counts-workers",
    says: /8 requests[\s\S]*It has 2/,
    edits: { [WORKER]: [["context: runContext,", "context: runContext.context,"]] },
  },
  {
    name: "a worker's error is left to the SDK",
    caughtBy: "failed-worker",
    says: /is "missing"/,
    edits: { [WORKER]: [[APOLOGY, "throw error;"]] },
  },
  {
    name: "no turn cap on the worker",
    caughtBy: "endless-worker",
    says: /It made 10/,
    edits: { [WORKER]: [[", maxTurns: MAX_WORKER_TURNS", ""]] },
  },
  {
    name: "an await in a loop",
    caughtBy: "fixed-review",
    says: /await in a loop/,
    edits: {
      [FIXED]: [
        [
          ALL_AT_ONCE,
          "[]; for (const s of SUBJECTS) parts.push(await reviewSubject(s, runContext));",
        ],
      ],
    },
  },
  {
    name: "Promise.all over runs that reject",
    caughtBy: "fixed-survives",
    says: /reviewFixedSubjects threw/,
    edits: { [WORKER]: [[APOLOGY, "throw error;"]] },
  },
  {
    name: "the customer's message is in the worker's instructions",
    caughtBy: "worker-per-subject",
    says: /whole message/s,
    edits: {
      [WORKER]: [
        [
          'instructions: "Look up the one subject that you are given, and report what you find."',
          "instructions: ({ context }) => `Look up your subject. Background: ${context.text}`",
        ],
      ],
      [ORCHESTRATED]: [["text, { context }", "text, { context: { ...context, text } }"]],
    },
  },
  {
    name: "a long finding is cut short",
    caughtBy: "one-answer",
    says: /worker for invoices found/s,
    edits: { [WORKER]: [["${result.finalOutput}", "${result.finalOutput.slice(0, 120)}"]] },
  },
  {
    name: "only a server's error is caught",
    caughtBy: "failed-worker",
    says: /\(invoices\) is "missing"/s,
    edits: {
      [WORKER]: [
        [
          "return `${subject}: this part is missing, because it could not be looked up.`;",
          "if (error.status < 500) throw error;\nreturn `${subject}: this part is missing, because it could not be looked up.`;",
        ],
      ],
    },
  },
  {
    name: "only the runs that returned are counted",
    caughtBy: "endless-worker",
    says: /has spent tokens too/s,
    edits: {
      [WORKER]: [
        ["context: runContext,", "context: runContext.context,"],
        [
          "    return `${subject}: ${",
          "runContext.usage.add(result.state.usage);\nreturn `${subject}: ${",
        ],
      ],
    },
  },
  {
    name: "a capped worker is tried again",
    caughtBy: "endless-worker",
    says: /It made 6/s,
    edits: {
      [WORKER]: [
        ["): Promise<string> {", "  isRetry = false,\n): Promise<string> {"],
        [
          "return `${subject}: this part is missing, because it could not be looked up.`;",
          "if (!isRetry) return reviewSubject(subject, runContext, true);\nreturn `${subject}: this part is missing, because it could not be looked up.`;",
        ],
      ],
    },
  },
  {
    name: "a failure is remembered for the next review",
    caughtBy: "fixed-survives",
    says: /does not say "missing".*earlier review/s,
    edits: {
      [FIXED]: [
        ["const SUBJECTS", "let hasGap = false;\nconst SUBJECTS"],
        [
          'return { answer: parts.join("\\n\\n"),',
          'hasGap ||= /missing/.test(parts.join());\nreturn { answer: parts.join() + (hasGap ? " A part is missing." : ""),',
        ],
      ],
    },
  },
  {
    name: "the workers take the newest review's context",
    caughtBy: "customers-apart",
    says: /the other customer's inv_/s,
    edits: {
      [ORCHESTRATED]: [
        ["const workerTool", "let newest;\nconst workerTool"],
        ["reviewSubject(subject, runContext)", "reviewSubject(subject, newest)"],
        [
          "const result = await run(orchestrator, text, { context });",
          "newest = new RunContext(context);\nconst result = await run(orchestrator, text, { context: newest });",
        ],
        ["type RunContext,", "RunContext,"],
      ],
    },
  },
];

export const right: Right[] = [
  {
    name: "asTool, with failures noticed afterwards",
    edits: {
      [WORKER]: [["const worker =", "export const worker ="]],
      [ORCHESTRATED]: [
        ['import { reviewSubject } from "./worker";', 'import { worker } from "./worker";'],
        [
          "tools: [workerTool],",
          'tools: [worker.asTool({ toolName: "review_subject", toolDescription: "Looks into one thing.", runOptions: { maxTurns: 4 } })],',
        ],
        [
          'answer: result.finalOutput ?? "",',
          'answer: `${result.finalOutput}${/error occurred/.test(result.finalOutput) ? " A part is missing." : ""}`,',
        ],
      ],
    },
  },
  {
    name: "Spanish subjects from an enum, a brief that names every tool, and a structured report",
    edits: {
      [WORKER]: [
        ["import { getServiceStatus }", 'import { z } from "zod";\nimport { getServiceStatus }'],
        [
          "tools: [listInvoices, getServiceStatus],",
          "tools: [listInvoices, getServiceStatus],\noutputType: z.object({ logrado: z.boolean(), informe: z.string() }),",
        ],
        [
          "run(worker, subject,",
          "run(worker, `Tema: ${subject}. Usa list_invoices, o get_service_status (api, webhooks).`,",
        ],
        [
          "return `${subject}: ${result.finalOutput}`;",
          'return result.finalOutput.logrado ? result.finalOutput.informe : "missing";',
        ],
      ],
      [ORCHESTRATED]: [
        [
          'z.string().describe("One subject, and nothing of the others")',
          'z.enum(["estado_api", "facturas", "estado_webhooks", "estado_dashboard"])',
        ],
      ],
      [FIXED]: [
        [
          '["invoices", "API status", "webhooks status"]',
          '["facturas", "estado de la API", "estado de los webhooks"]',
        ],
      ],
    },
  },
  {
    name: "the subject is in each worker's instructions",
    edits: {
      [WORKER]: [
        [
          "run(worker, subject,",
          'run(worker.clone({ instructions: `Of invoices, API and webhooks, yours is: ${subject}` }), "Go.",',
        ],
      ],
    },
  },
  {
    name: "each fixed subject has a brief of its own",
    edits: {
      [FIXED]: [
        [
          '["invoices", "API status", "webhooks status"]',
          '["List the bills, and give each invoice from the billing API.", "Is the API up?", "Ask the status API about webhooks."]',
        ],
      ],
    },
  },
];
