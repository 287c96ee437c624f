import { doubleRefundLab } from "../../course/labs/double-refund.ts";
import { billingSuggestions, type Talk } from "../../toolbox/index.ts";

export const talk: Talk = async (world) => {
  const handle = await world.load(doubleRefundLab, "handleRefundMessage");
  return {
    about: "Ask for one refund twice, and again in a new conversation. It should leave one row.",
    suggestions: billingSuggestions(world),
    send: ({ signal: _signal, ...message }) => handle({ ...message, db: world.db }),
  };
};
