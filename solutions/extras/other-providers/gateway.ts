import { type ModelSettings, OpenAIProvider, Runner } from "@openai/agents";
import OpenAI from "openai";
import type { Gateway } from "./types";

export function gatewayClient({ baseURL, apiKey }: Gateway): OpenAI {
  // Left out, these two are read from the environment, and sent to whoever the client calls.
  return new OpenAI({ baseURL, apiKey, organization: null, project: null });
}

/** Over Chat Completions, GPT-5.6 takes tools only with reasoning off. Many models refuse "none". */
function settingsFor(model: string): ModelSettings {
  return model.includes("gpt-5.6") ? { reasoning: { effort: "none" } } : {};
}

/** Every setting lives on the Runner, so the process's other runs are as they were. */
export function gatewayRunner(gateway: Gateway): Runner {
  return new Runner({
    modelProvider: new OpenAIProvider({
      openAIClient: gatewayClient(gateway),
      useResponses: false,
    }),
    model: gateway.model,
    modelSettings: settingsFor(gateway.model),
    // Traces go to OpenAI whichever provider answers, and they hold the conversation.
    tracingDisabled: true,
    toolNotFoundBehavior: "return_error_to_model",
  });
}
