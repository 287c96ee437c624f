import { rawLoopLab } from "../../course/labs/raw-loop.ts";
import { contextOf, deskSuggestions, type Talk } from "../../toolbox/index.ts";

export const talk: Talk = async (world) => {
  const handle = await world.load(rawLoopLab, "handleRawMessage");
  return {
    about: "Your own loop answers. It makes no spans, so what you see is read from its requests.",
    suggestions: deskSuggestions(world),
    send: (message) => handle(message.text, contextOf(world, message)),
  };
};
