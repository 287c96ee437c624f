import { defineStep } from "../contract/define-step.ts";
import { DESK_EXPORTS } from "../contract/desk.ts";

export const handBackLab = defineStep({
  id: "hand-back",
  title: "Handing back",
  minutes: 115,
  goal: "Let it do more",
  after: 6,
  files: {
    "handle-message.ts": DESK_EXPORTS,
  },
});
