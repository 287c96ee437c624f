import { defineStep, exported } from "../contract/define-step.ts";
import type { SupportTool } from "../contract/desk.ts";

export const contextStep = defineStep({
  id: "02-context",
  title: "Context and authorisation",
  minutes: 60,
  core: true,
  parts: ["database"],
  files: {
    "billing-tools.ts": {
      listInvoices: exported<SupportTool>(),
      requestRefund: exported<SupportTool>(),
    },
    "context.ts": {},
  },
});
