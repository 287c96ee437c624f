import { OpenAIProvider, type Runner } from "@openai/agents";
import type { Gateway } from "./types";

export function gatewayRunner(gateway: Gateway): Runner {
  // TODO: use the gateway's URL, key and model, over Chat Completions, and change nothing global.
  // TODO: keep these runs' traces from OpenAI, and let the model recover from an unknown tool.
  throw new Error("TODO: make a Runner for the gateway in gatewayRunner");
}
