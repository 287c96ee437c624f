import { tool } from "@openai/agents";
import { z } from "zod";

export const getServiceStatus = tool({
  name: "get_service_status",
  // TODO (stage 2): tell the model what this tool is for.
  description: "",
  // TODO (stage 2): let the model choose one service: api, dashboard or webhooks.
  parameters: z.object({}),
  async execute(input) {
    // TODO (stage 3): fetch https://status.example.com/api/<service>.json, and return its JSON.
    // TODO (stage 5): when the request fails, return nothing from its body.
    throw new Error("TODO: fetch the service's status in get_service_status");
  },
});
