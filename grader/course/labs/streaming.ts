import type { DeskServer, DeskServices } from "../../../solutions/extras/streaming/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";
import { DESK_EXPORTS } from "../contract/desk.ts";

export type * from "../../../solutions/extras/streaming/types.ts";

export const streamingLab = defineStep({
  id: "streaming",
  title: "Streaming",
  minutes: 210,
  goal: "Put it in front of customers",
  after: 8,
  files: {
    "handle-message.ts": DESK_EXPORTS,
    "server.ts": { createDeskServer: exported<(services: DeskServices) => DeskServer>() },
  },
});
