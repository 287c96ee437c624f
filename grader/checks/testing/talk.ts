import {
  BAD_MESSAGES,
  billingSuggestions,
  type DeskArgs,
  type DeskResult,
  type Talk,
} from "../../toolbox/index.ts";

export const talk: Talk = async (world) => {
  const handle = (await world.loadOptional("extras/testing/desk.ts", "handleSupportMessage")) as (
    args: DeskArgs,
  ) => Promise<DeskResult>;
  return {
    about:
      "This is the desk under test. Play the model, and save what you did as a script for a test.",
    suggestions: [...billingSuggestions(world), BAD_MESSAGES.off_topic],
    send: (message) => handle({ ...message, db: world.db }),
  };
};
