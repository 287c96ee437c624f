import { memoryLab } from "../../course/labs/memory.ts";
import type { Talk } from "../../toolbox/index.ts";

export const talk: Talk = async (world) => {
  const migrate = await world.load(memoryLab, "migrate");
  const handle = await world.load(memoryLab, "handleMessage");
  const pool = await world.postgres();
  await migrate(pool);
  return {
    about:
      "Your own tables keep the history and the facts. Start a new conversation to see what is remembered.",
    suggestions: ["Please remember that our region is Frankfurt.", "Please forget me."],
    send: ({ customerId, conversationId, text }) =>
      handle({ customerId, conversationId, text, pool }),
  };
};
