import { defineStep } from "../contract/define-step.ts";
import { DESK_EXPORTS } from "../contract/desk.ts";

export const leakGuardsLab = defineStep({
  id: "leak-guards",
  title: "Leak guards",
  minutes: 85,
  goal: "Keep it safe",
  after: 4,
  talks: true,
  parts: ["statusPage", "database", "classifier", "handoffs", "leakGuards"],
  files: {
    "handle-message.ts": DESK_EXPORTS,
  },
});
