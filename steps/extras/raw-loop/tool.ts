import type { z } from "zod";
import type { Tool, ToolConfig } from "./types";

export function tool<Schema extends z.ZodObject, Context = unknown>(
  config: ToolConfig<Schema, Context>,
): Tool<Context> {
  // TODO (stage 1): derive the definition's strict JSON Schema from config.parameters.
  // TODO (stage 1): in invoke, validate with the same schema, then execute. A failure becomes a result.
  throw new Error("TODO: build a Tool from its config in tool");
}
