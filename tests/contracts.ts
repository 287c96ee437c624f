// Never run: `pnpm typecheck` proves that each solution's files have the types of its contract.
import type * as steps from "../grader/course/steps/index.ts";

type Contracts = { [Name in keyof typeof steps]: NonNullable<(typeof steps)[Name]["contract"]> };

export const solutions: Contracts = {
  oneAgentStep: {
    "status-tool.ts": await import("../solutions/01-one-agent/status-tool.ts"),
    "hello-agent.ts": await import("../solutions/01-one-agent/hello-agent.ts"),
  },
  contextStep: {
    "billing-tools.ts": await import("../solutions/02-context/billing-tools.ts"),
    "context.ts": await import("../solutions/02-context/context.ts"),
  },
  triageStep: {
    "agents.ts": await import("../solutions/03-triage/agents.ts"),
    "routing-eval.ts": await import("../solutions/03-triage/routing-eval.ts"),
  },
  guardrailStep: {
    "guardrail.ts": await import("../solutions/04-guardrail/guardrail.ts"),
    "handle-message.ts": await import("../solutions/04-guardrail/handle-message.ts"),
  },
  tracingStep: {
    "handle-message.ts": await import("../solutions/05-tracing/handle-message.ts"),
    "findings.ts": await import("../solutions/05-tracing/findings.ts"),
  },
  sessionsStep: {
    "postgres-session.ts": await import("../solutions/06-sessions/postgres-session.ts"),
    "history-budget.ts": await import("../solutions/06-sessions/history-budget.ts"),
    "handle-message.ts": await import("../solutions/06-sessions/handle-message.ts"),
  },
  docsSearchStep: {
    "upload-docs.ts": await import("../solutions/07-docs-search/upload-docs.ts"),
    "search-docs.ts": await import("../solutions/07-docs-search/search-docs.ts"),
    "handle-message.ts": await import("../solutions/07-docs-search/handle-message.ts"),
  },
  failureDrillsStep: {
    "handle-message.ts": await import("../solutions/08-failure-drills/handle-message.ts"),
  },
  rawLoopLab: {
    "tool.ts": await import("../solutions/extras/raw-loop/tool.ts"),
    "agent.ts": await import("../solutions/extras/raw-loop/agent.ts"),
    "run.ts": await import("../solutions/extras/raw-loop/run.ts"),
    "desk.ts": await import("../solutions/extras/raw-loop/desk.ts"),
    "errors.ts": await import("../solutions/extras/raw-loop/errors.ts"),
    "types.ts": await import("../solutions/extras/raw-loop/types.ts"),
  },
  approvalsLab: {
    "approvals.ts": await import("../solutions/extras/approvals/approvals.ts"),
  },
  fanOutLab: {
    "orchestrated.ts": await import("../solutions/extras/fan-out/orchestrated.ts"),
    "fixed.ts": await import("../solutions/extras/fan-out/fixed.ts"),
  },
  handBackLab: {
    "handle-message.ts": await import("../solutions/extras/hand-back/handle-message.ts"),
  },
  leakGuardsLab: {
    "handle-message.ts": await import("../solutions/extras/leak-guards/handle-message.ts"),
  },
  runControlLab: {
    "limits.ts": await import("../solutions/extras/run-control/limits.ts"),
    "live-run.ts": await import("../solutions/extras/run-control/live-run.ts"),
    "settle.ts": await import("../solutions/extras/run-control/settle.ts"),
  },
  otherProvidersLab: {
    "gateway.ts": await import("../solutions/extras/other-providers/gateway.ts"),
    "docs-tool.ts": await import("../solutions/extras/other-providers/docs-tool.ts"),
    "arena.ts": await import("../solutions/extras/other-providers/arena.ts"),
    "tasks.ts": await import("../solutions/extras/other-providers/tasks.ts"),
    "types.ts": await import("../solutions/extras/other-providers/types.ts"),
  },
  costsLab: {
    "estimate.ts": await import("../solutions/extras/costs/estimate.ts"),
    "measure-batch.ts": await import("../solutions/extras/costs/measure-batch.ts"),
    "measure-conversation.ts": await import("../solutions/extras/costs/measure-conversation.ts"),
    "plot.ts": await import("../solutions/extras/costs/plot.ts"),
    "scope-guardrail.ts": await import("../solutions/extras/costs/scope-guardrail.ts"),
  },
  doubleRefundLab: {
    "diagnose.ts": await import("../solutions/extras/double-refund/diagnose.ts"),
    "desk.ts": await import("../solutions/extras/double-refund/desk.ts"),
  },
  testingLab: {
    "desk.test.ts": await import("../solutions/extras/testing/desk.test.ts"),
    "scripted.test.ts": await import("../solutions/extras/testing/scripted.test.ts"),
  },
  injectionLab: {
    "desk.ts": await import("../solutions/extras/injection/desk.ts"),
  },
  memoryLab: {
    "store.ts": await import("../solutions/extras/memory/store.ts"),
    "desk.ts": await import("../solutions/extras/memory/desk.ts"),
  },
  streamingLab: {
    "handle-message.ts": await import("../solutions/extras/streaming/handle-message.ts"),
    "server.ts": await import("../solutions/extras/streaming/server.ts"),
  },
  mcpLab: {
    "ticket-desk.ts": await import("../solutions/extras/mcp/ticket-desk.ts"),
    "status-server.ts": await import("../solutions/extras/mcp/status-server.ts"),
  },
  evalsLab: {
    "diagnosis.ts": await import("../solutions/extras/evals/diagnosis.ts"),
    "harness.ts": await import("../solutions/extras/evals/harness.ts"),
    "scores.ts": await import("../solutions/extras/evals/scores.ts"),
    "judge.ts": await import("../solutions/extras/evals/judge.ts"),
  },
  nightShiftLab: {
    "night-desk.ts": await import("../solutions/extras/night-shift/night-desk.ts"),
  },
};
