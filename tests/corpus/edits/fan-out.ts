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
    caughtBy: "worker-per-subject",
    says: /One was sent invoices and/,
    edits: {
      [WORKER]: [["run(worker, subject,", "run(worker, `${subject} (of invoices and webhooks)`,"]],
    },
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
    says: /what the worker for invoices found/,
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
];
