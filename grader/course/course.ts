/** The course manifest. Folders and the checks file are named after a step's id. */
export interface Step {
  /** The folder's name: "04-guardrail", or "raw-loop" for an extra. */
  id: string;
  title: string;
  /** The files that checks and later steps rely on, each with the values that it must export. */
  files: Record<string, string[]>;
  /** A file that the learner carries on from the step before. */
  carriesOn?: string;
}

const DESK = { "handle-message.ts": ["handleSupportMessage"] };

export const CORE_STEPS: Step[] = [
  {
    id: "01-one-agent",
    title: "One agent, one tool",
    files: { "status-tool.ts": ["getServiceStatus"], "hello-agent.ts": [] },
  },
  {
    id: "02-context",
    title: "Context and authorisation",
    files: { "billing-tools.ts": ["listInvoices", "requestRefund"], "context.ts": [] },
  },
  {
    id: "03-triage",
    title: "Triage and handoffs",
    files: {
      "agents.ts": ["triageAgent", "billingAgent", "technicalAgent"],
      "routing-eval.ts": ["routesCorrectly"],
    },
  },
  {
    id: "04-guardrail",
    title: "Blocking guardrail",
    files: { "guardrail.ts": ["supportScopeGuardrail"], ...DESK },
  },
  {
    id: "05-tracing",
    title: "Tracing",
    files: {
      "handle-message.ts": ["handleSupportMessage", "TRACE_SENSITIVE_DATA"],
      "findings.ts": ["findings"],
    },
    carriesOn: "handle-message.ts",
  },
  {
    id: "06-sessions",
    title: "Sessions in Postgres",
    files: {
      "postgres-session.ts": ["migrate", "PostgresSession"],
      "history-budget.ts": ["trimHistory", "HISTORY_BUDGET_TOKENS"],
      ...DESK,
    },
    carriesOn: "handle-message.ts",
  },
  {
    id: "07-docs-search",
    title: "Docs search",
    files: { "upload-docs.ts": ["uploadDocs"], "search-docs.ts": ["searchDocs"], ...DESK },
    carriesOn: "handle-message.ts",
  },
  {
    id: "08-failure-drills",
    title: "Failure drills",
    files: DESK,
    carriesOn: "handle-message.ts",
  },
];

/** Optional labs. Each may import from the core steps, and from no other extra. */
export const EXTRAS: Step[] = [];

export const ALL_STEPS: Step[] = [...CORE_STEPS, ...EXTRAS];
