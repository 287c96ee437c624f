import {
  agentLine,
  billingSuggestions,
  contextOf,
  ORDINARY_MESSAGES,
  type Talk,
  triageStep,
} from "../../toolbox/index.ts";

export const talk: Talk = async (world) => ({
  ...agentLine(await world.load(triageStep, "triageAgent"), {
    context: (sender) => contextOf(world, sender),
    forgets: true,
  }),
  about: "Your triageAgent answers. Each message starts afresh.",
  suggestions: [...billingSuggestions(world), ORDINARY_MESSAGES.Technical],
});
