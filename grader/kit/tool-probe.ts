import { Agent, type FunctionTool, run, ToolCallError } from "@openai/agents";
import type { SupportContext } from "../../fixtures/acme/support-types.ts";
import type { ModelCall } from "../../fixtures/openai/request-log.ts";
import type { World } from "../child/world/world.ts";
import { CheckFailure } from "./check.ts";
import { attempt, toolCallsOf } from "./model-calls.ts";
import { show } from "./text.ts";

export interface ToolExport {
  file: string;
  exportName: string;
  /** The name that the model sees. */
  toolName: string;
}

export interface ToolUse {
  /** What the customer said. */
  text: string;
  /** The JSON arguments that the model wrote. */
  arguments: string;
  /** What the model was given back. Empty when the tool's error ended the run. */
  output: string;
  /** The request that carried the output. */
  carriedBy?: ModelCall;
  /** Set when the tool's error ended the run, as it does under `errorFunction: null`. */
  error?: unknown;
}

/** Tries one of the learner's tools through the model, so its parameters can have any names. */
export class ToolProbe {
  readonly #conversationId: string;
  #asked = 0;

  private constructor(
    private readonly world: World,
    readonly tool: FunctionTool<SupportContext>,
    private readonly file: string,
  ) {
    this.#conversationId = world.context().conversationId;
  }

  static async open(world: World, { file, exportName, toolName }: ToolExport): Promise<ToolProbe> {
    const tool = await world.load<FunctionTool<SupportContext> | undefined>(file, exportName);
    const isTool = tool?.type === "function" && typeof tool.invoke === "function";
    if (isTool && tool.name === toolName) return new ToolProbe(world, tool, file);
    throw new CheckFailure({
      expected: `${exportName} is a tool named ${toolName}.`,
      happened: isTool ? `Its name is ${show(tool.name)}.` : `It is ${show(tool)}.`,
      file,
      advice: isTool ? "The model knows a tool by its `name`." : "Make it with the SDK's tool().",
    });
  }

  /** Has the model call the tool once. With no context, all asks are one conversation. */
  async ask(
    text: string,
    context = this.world.context({ conversationId: this.#conversationId }),
  ): Promise<ToolUse> {
    // The number tells this run's requests from those of a run beside it.
    const instructions = `Help the customer with your tool. This is ticket ${++this.#asked}.`;
    const agent = new Agent<SupportContext>({
      name: "Grader",
      instructions,
      tools: [this.tool],
      modelSettings: { toolChoice: "required" },
    });
    const outcome = await attempt(this.world, () => run(agent, text, { context }));
    const error = outcome.threw ? outcome.error : undefined;
    if (outcome.threw && !(error instanceof ToolCallError)) throw error;

    const [first, second] = outcome.calls.filter((c) => c.prompt.instructions === instructions);
    const [toolCall] = toolCallsOf(first);
    const result = second?.prompt.items.find((item) => item.type === "result");
    if (!toolCall || (!result && !error)) {
      throw new CheckFailure({
        expected: `${this.tool.name} runs when the customer says ${show(text)}.`,
        happened: toolCall ? "The run paused before the tool ran." : "The tool was never called.",
        file: this.file,
        advice: "Leave needsApproval and isEnabled out of this tool.",
      });
    }
    const output = result?.output ?? "";
    return { text, arguments: toolCall.arguments, output, carriedBy: second, error };
  }
}

/** "The tool answered …", for a failure message. */
export function describeOutput({ output, error }: ToolUse): string {
  return error ? "The tool threw." : `The tool answered: ${show(output)}`;
}
