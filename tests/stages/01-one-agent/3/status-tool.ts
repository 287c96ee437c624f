import { tool } from "@openai/agents";
import { z } from "zod";

export const getServiceStatus = tool({
  name: "get_service_status",
  description: "Get the current health of one Acme Cloud service.",
  parameters: z.object({ service: z.enum(["api", "dashboard", "webhooks"]) }),
  async execute(input) {
    const response = await fetch(
      `https://status.example.com/api/${input.service}.json`,
    );
    return await response.json();
  },
});
