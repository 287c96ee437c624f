import { DESK_EXPORTS } from "../desk.ts";
import { defineStep } from "../step.ts";

export const leakGuardsLab = defineStep({
  id: "leak-guards",
  title: "Leak guards",
  minutes: 45,
  goal: "Keep it safe",
  after: 4,
  talks: true,
  files: {
    "handle-message.ts": DESK_EXPORTS,
  },
});
