export const SCRIPT = "01-one-agent/hello-agent.ts";
