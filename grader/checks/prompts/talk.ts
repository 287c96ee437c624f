import { promptsLab } from "../../course/labs/prompts.ts";
import { agentLine, type Talk } from "../../toolbox/index.ts";

export const talk: Talk = async (world) => ({
  ...agentLine(await world.load(promptsLab, "accountDesk")),
  about: "The fake model does not read instructions. To try yours, use --local or --live.",
  suggestions: [
    "What is the price of the pro plan?",
    "What is our storage usage?",
    "Change my plan to enterprise.",
    "I want a different plan.",
  ],
});
