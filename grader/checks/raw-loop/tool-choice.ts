import {
  type Check,
  CheckFailure,
  plural,
  show,
  statusCall,
  toolCallsOf,
} from "../../toolbox/index.ts";
import { agentWith, attemptRun, RUN_FILE as file, QUESTION, statusTool } from "./runs.ts";

export const toolChoice: Check = {
  id: "tool-choice",
  title: "toolChoice forbids a call, or forces one",
  stretch: true,
  hints: [
    'The request\'s field is tool_choice. What can a model do if every turn says "required"?',
    'Send the agent\'s toolChoice, and go back to "auto" once a tool has been called.',
  ],
  async run(world) {
    const tools = [await statusTool(world, () => "fine")];
    world.model.cue(QUESTION, { calls: [statusCall("api")], optional: true });
    world.model.cue("Hello!", {});
    for (const [choice, text] of [
      ["none", QUESTION],
      ["required", "Hello!"],
    ] as const) {
      const agent = await agentWith(world, { tools, toolChoice: choice });
      const outcome = await attemptRun(world, agent, text);
      const made = outcome.calls.flatMap(toolCallsOf).length;
      if (!outcome.threw && made > 0 === (choice === "required")) continue;
      throw new CheckFailure({
        expected: `With toolChoice "${choice}", ${show(text)} is answered after ${choice === "none" ? "no" : "a"} tool call.`,
        happened: `The model made ${plural(made, "call")}${outcome.threw ? ", and the run threw" : ""}.`,
        file,
        advice: "Is tool_choice sent, and is the model ever free to answer?",
        cause: outcome.threw ? outcome.error : undefined,
      });
    }
  },
};
