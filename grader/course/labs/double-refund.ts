import type { Cause, Incident, Message } from "../../../solutions/extras/double-refund/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export type * from "../../../solutions/extras/double-refund/types.ts";

export const doubleRefundLab = defineStep({
  id: "double-refund",
  title: "The double refund",
  minutes: 80,
  goal: "Know that it works",
  after: 5,
  talks: true,
  files: {
    "diagnose.ts": { diagnose: exported<(incident: Incident) => Cause>() },
    "desk.ts": { handleRefundMessage: exported<(message: Message) => Promise<string>>() },
  },
});
