import { defineStep, exported } from "../contract/define-step.ts";
import type { SupportTool } from "../contract/desk.ts";

export const oneAgentStep = defineStep({
  id: "01-one-agent",
  title: "One agent, one tool",
  minutes: 45,
  core: true,
  parts: ["statusPage"],
  files: {
    "status-tool.ts": { getServiceStatus: exported<SupportTool>() },
    "hello-agent.ts": {},
  },
});
