import { OpenAIProvider, Runner } from "@openai/agents";
import type { Gateway } from "./types";

export function gatewayRunner({ baseURL, apiKey, model }: Gateway): Runner {
  return new Runner({
    model,
    modelProvider: new OpenAIProvider({ baseURL, apiKey, useResponses: false }),
    tracingDisabled: true,
    toolNotFoundBehavior: "return_error_to_model",
  });
}
