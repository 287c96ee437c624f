import type { Message, Services } from "../../../solutions/extras/injection/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export type * from "../../../solutions/extras/injection/types.ts";

export type Email = Parameters<Services["sendEmail"]>[0];

export const injectionLab = defineStep({
  id: "injection",
  title: "Prompt injection",
  minutes: 170,
  goal: "Keep it safe",
  after: 7,
  talks: true,
  packages: ["markdown-it", "parse5"],
  parts: ["database"],
  files: {
    "desk.ts": { handleMessage: exported<(message: Message) => Promise<string>>() },
    "link-filter.ts": { withoutLinks: exported<(text: string, before?: string) => string>() },
  },
  addedFiles: ["link-filter.ts"],
});
