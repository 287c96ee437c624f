import { fanOutLab } from "../../course/labs/fan-out.ts";
import { contextOf, type Talk } from "../../toolbox/index.ts";

export const talk: Talk = async (world) => {
  const reviewAccount = await world.load(fanOutLab, "reviewAccount");
  return {
    about: "Your reviewAccount answers. Each message starts afresh.",
    suggestions: ["Please review my account today: invoices, API status and webhooks status"],
    async send(message) {
      const review = await reviewAccount(message.text, contextOf(world, message));
      return { reply: review?.answer, handledBy: review?.lastAgent };
    },
  };
};
