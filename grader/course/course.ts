/** The course manifest. Folders and the checks file are named after a step's id. */
export interface Step {
  /** The folder's name: "04-guardrail", or "raw-loop" for an extra. */
  id: string;
  title: string;
  /** The files that checks and later steps rely on, each with the values that it must export. */
  files: Record<string, string[]>;
  /** A file that the learner carries on from the step before. */
  carriesOn?: string;
  /** Lets the runner start Postgres while the step is still loading. */
  usesPostgres?: true;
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
    usesPostgres: true,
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
    usesPostgres: true,
  },
];

/** Optional labs. Each may import from the core steps, and from no other extra. */
export const EXTRAS: Step[] = [
  {
    id: "raw-loop",
    title: "The loop, without the SDK",
    files: {
      "tool.ts": ["tool"],
      "agent.ts": ["defineAgent"],
      "run.ts": ["run", "runStreamed"],
      "desk.ts": ["handleRawMessage"],
      "errors.ts": ["MaxTurnsExceededError", "UnknownToolError", "InvalidOutputError"],
      "types.ts": [],
    },
  },
  {
    id: "approvals",
    title: "Approvals",
    files: { "approvals.ts": ["start", "decide"] },
  },
  {
    id: "fan-out",
    title: "Fan-out",
    files: { "orchestrated.ts": ["reviewAccount"], "fixed.ts": ["reviewFixedSubjects"] },
  },
  { id: "hand-back", title: "Handing back", files: DESK },
  { id: "leak-guards", title: "Leak guards", files: DESK },
  {
    id: "run-control",
    title: "Run control",
    files: {
      "limits.ts": ["resolveLimits", "instructionsFor"],
      "live-run.ts": ["runLive", "stop"],
      "settle.ts": ["migrate", "runSettled", "sweep"],
    },
    usesPostgres: true,
  },
  {
    id: "other-providers",
    title: "Other providers",
    files: {
      "gateway.ts": ["gatewayRunner"],
      "docs-tool.ts": ["docsSearchTool"],
      "arena.ts": ["runArena"],
      "tasks.ts": ["arenaTasks"],
      "types.ts": [],
    },
  },
  {
    id: "costs",
    title: "What it all costs",
    files: {
      "estimate.ts": ["estimateInputTokens"],
      "measure-batch.ts": ["measureBatch"],
      "measure-conversation.ts": ["measureConversation"],
      "plot.ts": ["plotCosts"],
      "scope-guardrail.ts": ["scopeGuardrail"],
    },
  },
  {
    id: "double-refund",
    title: "The double refund",
    files: { "diagnose.ts": ["diagnose"], "desk.ts": ["handleRefundMessage"] },
  },
];

export const ALL_STEPS: Step[] = [...CORE_STEPS, ...EXTRAS];

/** A step's folder within a module, with forward slashes. */
export function folderOf(step: Step): string {
  return EXTRAS.includes(step) ? `extras/${step.id}` : step.id;
}

/** What a learner types for a step: "4", or an extra's name. */
export function shortName(step: Step): string {
  return EXTRAS.includes(step) ? step.id : String(CORE_STEPS.indexOf(step) + 1);
}

/** "Step 4" or "Lab raw-loop". */
export function labelOf(step: Step): string {
  return `${EXTRAS.includes(step) ? "Lab" : "Step"} ${shortName(step)}`;
}

/** The steps that a step may import from. */
export function stepsBefore(step: Step): Step[] {
  return EXTRAS.includes(step) ? CORE_STEPS : CORE_STEPS.slice(0, CORE_STEPS.indexOf(step));
}

const STEPS_BY_FOLDER = new Map(ALL_STEPS.map((step) => [folderOf(step), step]));

export function stepById(id: string): Step {
  const step = ALL_STEPS.find((candidate) => candidate.id === id);
  if (!step) throw new Error(`The course has no step "${id}".`);
  return step;
}

/** A step's `files`, as paths within a module. */
export function contractPathsOf(step: Step): string[] {
  return Object.keys(step.files).map((name) => `${folderOf(step)}/${name}`);
}

/** The step whose folder holds a path within a module. */
export function stepOfPath(path: string): Step | undefined {
  const [first, second] = path.split("/", 2);
  return STEPS_BY_FOLDER.get(first ?? "") ?? STEPS_BY_FOLDER.get(`${first}/${second}`);
}

/** In the order of the course, where the labs come last. */
export function isBefore(one: Step, another: Step): boolean {
  return ALL_STEPS.indexOf(one) < ALL_STEPS.indexOf(another);
}
