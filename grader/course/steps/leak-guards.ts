import { DESK_EXPORTS } from "../desk.ts";
import { defineStep } from "../step.ts";

export const leakGuardsLab = defineStep({
  id: "leak-guards",
  title: "Leak guards",
  files: {
    "handle-message.ts": DESK_EXPORTS,
  },
});
