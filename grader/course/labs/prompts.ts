import type { Agent } from "@openai/agents";
import type { Expected, Label, Transcript } from "../../../solutions/extras/prompts/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export type * from "../../../solutions/extras/prompts/types.ts";

export const promptsLab = defineStep({
  id: "prompts",
  title: "Making it good",
  minutes: 110,
  goal: "Know that it works",
  after: 4,
  talks: true,
  scoring: { cases: "cases.json", scorers: "scorers.ts" },
  files: {
    "labels.ts": { labels: exported<Record<string, Label>>() },
    "scorers.ts": {
      actsRightly: exported<(transcript: Transcript, expected: Expected) => boolean>(),
      isGrounded: exported<(transcript: Transcript) => boolean>(),
    },
    "desk.ts": { accountDesk: exported<Agent>() },
  },
});
