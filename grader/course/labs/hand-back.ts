import { DESK_EXPORTS } from "../desk.ts";
import { defineStep } from "../step.ts";

export const handBackLab = defineStep({
  id: "hand-back",
  title: "Handing back",
  minutes: 60,
  goal: "Let it do more",
  after: 6,
  files: {
    "handle-message.ts": DESK_EXPORTS,
  },
});
