import { ORDINARY_MESSAGES, oneAgentStep, type Talk, toolsLine } from "../../toolbox/index.ts";

export const talk: Talk = async (world) => ({
  ...toolsLine(world, "Status", [await world.load(oneAgentStep, "getServiceStatus")]),
  suggestions: [ORDINARY_MESSAGES.Technical, "Are the dashboard and webhooks working?"],
});
