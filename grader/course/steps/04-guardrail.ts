import type { InputGuardrail } from "@openai/agents";
import { DESK_EXPORTS } from "../desk.ts";
import { defineStep, exported } from "../step.ts";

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
