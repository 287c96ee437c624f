import type { InputGuardrail } from "@openai/agents";
import { defineStep, exported } from "../contract/define-step.ts";
import { DESK_EXPORTS } from "../contract/desk.ts";

export const guardrailStep = defineStep({
  id: "04-guardrail",
  title: "Blocking guardrail",
  minutes: 80,
  core: true,
  files: {
    "guardrail.ts": { supportScopeGuardrail: exported<InputGuardrail>() },
    "handle-message.ts": DESK_EXPORTS,
  },
});
