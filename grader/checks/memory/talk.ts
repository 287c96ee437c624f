import { memoryLab } from "../../course/labs/memory.ts";
import { type Cue, type Talk, textSentIn } from "../../toolbox/index.ts";

const REMEMBER = "Please remember that our region is Frankfurt.";
const RECALL = "Which region are we in?";
const DESK = { tool: "remember_fact" };

const CUES: Cue[] = [
  {
    when: REMEMBER,
    agent: DESK,
    turns: [
      { call: DESK.tool, args: { key: "region", value: "Frankfurt" }, unchecked: true },
      { say: "Noted." },
    ],
  },
  {
    when: RECALL,
    agent: DESK,
    turns: ({ call }) => ({
      say: textSentIn(call).includes("Frankfurt") ? "You are in Frankfurt." : "I was not told.",
    }),
  },
];

export const talk: Talk = async (world) => {
  const migrate = await world.load(memoryLab, "migrate");
  const handle = await world.load(memoryLab, "handleMessage");
  const pool = await world.postgres();
  await migrate(pool);
  return {
    about:
      "Your own tables keep the history and the facts. Start a new conversation to see what is remembered.",
    suggestions: [REMEMBER, RECALL, "Please forget me."],
    cues: CUES,
    send: ({ customerId, conversationId, text }) =>
      handle({ customerId, conversationId, text, pool }),
  };
};
