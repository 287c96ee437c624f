import { rawLoopLab } from "../../course/labs/raw-loop.ts";
import { BAD_MESSAGES, contextOf, ORDINARY_MESSAGES, type Talk } from "../../toolbox/index.ts";

export const talk: Talk = async (world) => {
  const handle = await world.load(rawLoopLab, "handleRawMessage");
  return {
    about: "Your own loop answers. It makes no spans, so what you see is read from its requests.",
    suggestions: [...Object.values(ORDINARY_MESSAGES), BAD_MESSAGES.off_topic],
    send: (message) => handle(message.text, contextOf(world, message)),
  };
};
