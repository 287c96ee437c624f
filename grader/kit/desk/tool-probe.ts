import { Agent, run, ToolCallError } from "@openai/agents";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import type { SupportTool } from "../../course/desk.ts";
import { type Contract, type ExportName, fileOf, type Step } from "../../course/step.ts";
import { CheckFailure } from "../check.ts";
import { attempt, toolCallsOf } from "../evidence/model-calls.ts";
import { show } from "../evidence/text.ts";
import type { World } from "../world.ts";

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
    readonly tool: SupportTool,
    private readonly file: string,
  ) {
    this.#conversationId = world.context().conversationId;
  }

  /** `toolName` is the name that the model must see. */
  static async open<Files extends Contract>(
    world: World,
    step: Step<Files>,
    exportName: ExportName<Files>,
    toolName: string,
  ): Promise<ToolProbe> {
    const file = fileOf(step, exportName);
    const tool: unknown = await world.load(step, exportName);
    const isTool = isFunctionTool(tool);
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

function isFunctionTool(value: unknown): value is SupportTool {
  const { type, invoke } = Object(value);
  return type === "function" && typeof invoke === "function";
}

/** "The tool answered …", for a failure message. */
export function describeOutput({ output, error }: ToolUse): string {
  return error ? "The tool threw." : `The tool answered: ${show(output)}`;
}
