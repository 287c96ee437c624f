import { Agent, run, ToolCallError } from "@openai/agents";
import type { Plan, SupportContext } from "../../../fixtures/acme/support-types.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import type { SupportTool } from "../../course/contract/desk.ts";
import { type Contract, type ExportName, fileOf, type Step } from "../../course/step.ts";
import { CheckFailure } from "../../kit/check.ts";
import { type Field, type FieldValues, fieldsOf, valuesOf } from "../../kit/fields.ts";
import { show } from "../../kit/text.ts";
import type { AcmeToolCue } from "../acme/intent.ts";
import type { AcmeWorld } from "../acme/world.ts";
import { attempt, toolCallsOf } from "../evidence/model-calls.ts";

/** What the model writes in a call of the tool that is being probed. */
export type Arguments = Omit<AcmeToolCue, "tool">;

export interface ToolUse {
  /** What the customer said. */
  text: string;
  plan: Plan;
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
    private readonly world: AcmeWorld,
    readonly tool: SupportTool,
    private readonly file: string,
    private readonly reopen: (scratch: AcmeWorld) => Promise<ToolProbe>,
  ) {
    this.#conversationId = world.context().conversationId;
  }

  /** `toolName` is the name that the model must see. */
  static async open<Files extends Contract>(
    world: AcmeWorld,
    step: Step<Files>,
    exportName: ExportName<Files>,
    toolName: string,
  ): Promise<ToolProbe> {
    const file = fileOf(step, exportName);
    const tool: unknown = await world.load(step, exportName);
    const isTool = isFunctionTool(tool);
    const reopen = (scratch: AcmeWorld): Promise<ToolProbe> =>
      ToolProbe.open(scratch, step, exportName, toolName);
    if (isTool && tool.name === toolName) return new ToolProbe(world, tool, file, reopen);
    throw new CheckFailure({
      expected: `${exportName} is a tool named ${toolName}.`,
      happened: isTool ? `Its name is ${show(tool.name)}.` : `It is ${show(tool)}.`,
      file,
      advice: isTool ? "The model knows a tool by its `name`." : "Make it with the SDK's tool().",
      hints: [
        "The checks find the tool by its export and its `name`.",
        `Export it as ${exportName}, with the name "${toolName}".`,
      ],
    });
  }

  /** The places in the tool's schema that take a value. */
  get fields(): Field[] {
    return fieldsOf({ ...this.tool.parameters });
  }

  /** Each value of each flag, enum and number that the learner has given the tool, one at a time. */
  get variants(): FieldValues[] {
    return this.fields.flatMap((field) =>
      valuesOf(field).map((value) => ({ [field.path]: value })),
    );
  }

  /** A context in the conversation that asks belong to by default. */
  context(overrides: Partial<SupportContext> = {}): SupportContext {
    return this.world.context({ conversationId: this.#conversationId, ...overrides });
  }

  /** Has the model call the tool once, in answer to `text`. */
  async ask(text: string, args: Arguments = {}, context = this.context()): Promise<ToolUse> {
    this.world.model.learnBy(async (scratch, text) => {
      const probe = await this.reopen(scratch);
      await probe.#run(text, "Help the customer.", probe.context());
      return true;
    });
    this.world.model.cue(text, { calls: [{ tool: this.tool.name, ...args }] });
    // The number tells this run's requests from those of a run beside it.
    const instructions = `Help the customer with your tool. This is ticket ${++this.#asked}.`;
    const outcome = await attempt(this.world, () => this.#run(text, instructions, context));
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
        hints: [
          "Your execute never ran, so the cause is in the tool's options.",
          "Remove needsApproval and isEnabled from them.",
        ],
      });
    }
    const output = result?.output ?? "";
    return {
      text,
      plan: context.plan,
      arguments: toolCall.arguments,
      output,
      carriedBy: second,
      error,
    };
  }

  #run(text: string, instructions: string, context: SupportContext): Promise<unknown> {
    const agent = new Agent<SupportContext>({ name: "Grader", instructions, tools: [this.tool] });
    return run(agent, text, { context });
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
