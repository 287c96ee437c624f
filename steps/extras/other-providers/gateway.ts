import { OpenAIProvider, type Runner } from "@openai/agents";
import type { Gateway } from "./types";

export function gatewayRunner(gateway: Gateway): Runner {
  // TODO (stage 1): use the gateway's URL, key and model, over Chat Completions.
  // TODO (stage 2): send no trace of these runs to OpenAI, and change nothing global.
  // TODO (stage 3): let the model recover from a call to an unknown tool.
  throw new Error("TODO: make a Runner for the gateway in gatewayRunner");
}
