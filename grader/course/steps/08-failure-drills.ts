import { defineStep } from "../contract/define-step.ts";
import { DESK_EXPORTS } from "../contract/desk.ts";

export const failureDrillsStep = defineStep({
  id: "08-failure-drills",
  title: "Failure drills",
  minutes: 55,
  core: true,
  files: {
    "handle-message.ts": DESK_EXPORTS,
  },
  carriesOn: "handle-message.ts",
  usesPostgres: true,
});
