import { fanOutLab } from "../../course/labs/fan-out.ts";
import { contextOf, type Model, type Talk, writeJson } from "../../toolbox/index.ts";

/** The orchestrator's first turn: one call for each subject that is listed after the colon. */
const oneWorkerEach: Model = ({ message, tools: [tool], results }) => {
  if (!tool || results.length > 0) return undefined;
  const subjects = message.slice(message.indexOf(":") + 1).split(/,| and /);
  const calls = subjects.map((subject) => ({
    call: tool.name,
    args: writeJson(tool.parameters, {}, [subject.trim()]),
  }));
  return { calls, unchecked: true };
};

export const talk: Talk = async (world) => {
  const reviewAccount = await world.load(fanOutLab, "reviewAccount");
  return {
    about: "Your reviewAccount answers. Each message starts afresh.",
    suggestions: ["Please review my account today: invoices, API status and webhooks status"],
    cues: [{ when: /review my account.*:/i, turns: oneWorkerEach }],
    async send(message) {
      const review = await reviewAccount(message.text, contextOf(world, message));
      return { reply: review?.answer, handledBy: review?.lastAgent };
    },
  };
};
