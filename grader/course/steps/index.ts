export { oneAgentStep } from "./01-one-agent.ts";
export { contextStep } from "./02-context.ts";
export { triageStep } from "./03-triage.ts";
export { guardrailStep } from "./04-guardrail.ts";
export { tracingStep } from "./05-tracing.ts";
export { sessionsStep } from "./06-sessions.ts";
export { docsSearchStep } from "./07-docs-search.ts";
export { failureDrillsStep } from "./08-failure-drills.ts";
