import type OpenAI from "openai";
import { defineStep, exported } from "../contract/define-step.ts";
import type { SupportTool } from "../contract/desk.ts";
import { DESK_EXPORTS } from "../contract/desk.ts";

export const docsSearchStep = defineStep({
  id: "07-docs-search",
  title: "Docs search",
  minutes: 75,
  core: true,
  files: {
    "upload-docs.ts": { uploadDocs: exported<(client: OpenAI, dir: string) => Promise<string>>() },
    "search-docs.ts": { searchDocs: exported<SupportTool>() },
    "handle-message.ts": DESK_EXPORTS,
  },
  carriesOn: "handle-message.ts",
});
