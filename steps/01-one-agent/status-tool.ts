import { tool } from "@openai/agents";
import { z } from "zod";

export const getServiceStatus = tool({
  name: "get_service_status",
  // TODO: tell the model what this tool is for.
  description: "",
  // TODO: let the model choose one service: api, dashboard or webhooks.
  parameters: z.object({}),
  async execute(input) {
    // TODO: fetch https://status.example.com/api/<service>.json, and return what it says.
    // TODO: when the request fails, pass on nothing from its body.
    throw new Error("TODO: fetch the service's status in get_service_status");
  },
});
