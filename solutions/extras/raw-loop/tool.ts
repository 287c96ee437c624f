import { z } from "zod";
import type { Tool, ToolConfig } from "./types";

/** One Zod schema both tells the model what to write, and checks what it wrote. */
export function tool<Schema extends z.ZodObject, Context = unknown>(
  config: ToolConfig<Schema, Context>,
): Tool<Context> {
  const { name, description, parameters, execute } = config;
  return {
    definition: {
      type: "function",
      name,
      description,
      parameters: z.toJSONSchema(parameters),
      strict: true,
    },
    async invoke(argumentsJson, context) {
      try {
        const input = parameters.safeParse(JSON.parse(argumentsJson));
        if (!input.success) return `Invalid arguments:\n${z.prettifyError(input.error)}`;
        const output = await execute(input.data, context);
        return typeof output === "string" ? output : JSON.stringify(output ?? null);
      } catch (error) {
        // An error's text can hold anything, so it goes to the log and not to the model.
        console.error(`The tool ${name} failed:`, error);
        return "The call failed. Check that its arguments are JSON, or go on without it.";
      }
    },
  };
}
