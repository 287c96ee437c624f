import { defineStep, exported } from "../contract/define-step.ts";
import { DESK_EXPORTS } from "../contract/desk.ts";

export const tracingStep = defineStep({
  id: "05-tracing",
  title: "Tracing",
  minutes: 45,
  core: true,
  files: {
    "handle-message.ts": { ...DESK_EXPORTS, TRACE_SENSITIVE_DATA: exported<boolean>() },
    "findings.ts": { findings: exported<{ from: string; to: string; descriptionSeen: string }>() },
  },
  carriesOn: "handle-message.ts",
});
