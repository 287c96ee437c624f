import { z } from "zod";
import type { Tool, ToolConfig } from "./types";

export function strictSchema(schema: z.ZodObject): Record<string, unknown> {
  const { $schema, ...rest } = z.toJSONSchema(schema);
  return rest;
}

export function tool<Schema extends z.ZodObject, Context = unknown>(
  config: ToolConfig<Schema, Context>,
): Tool<Context> {
  const { name, description, parameters } = config;
  return {
    definition: {
      type: "function",
      name,
      description,
      parameters: strictSchema(parameters),
      strict: true,
    },
    async invoke(argumentsJson, context) {
      let raw: unknown;
      try {
        raw = JSON.parse(argumentsJson);
      } catch {
        return "The arguments were not JSON. Try again.";
      }
      try {
        const parsed = await parameters.safeParseAsync(raw);
        if (!parsed.success) return `The arguments do not fit:\n${z.prettifyError(parsed.error)}`;
        const value = await config.execute(parsed.data, context);
        return typeof value === "string" ? value : JSON.stringify(value ?? null);
      } catch {
        return `${name} could not finish.`;
      }
    },
  };
}
