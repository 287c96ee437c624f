import { tool } from "@openai/agents";
import { z } from "zod";

const StatusReport = z.object({
  service: z.string(),
  status: z.enum(["operational", "degraded", "outage"]),
  message: z.string(),
});

export const getServiceStatus = tool({
  name: "get_service_status",
  description: "Get the current health of one Acme Cloud service from the status page.",
  parameters: z.object({
    service: z.enum(["api", "dashboard", "webhooks"]),
  }),
  async execute({ service }) {
    const response = await fetch(`https://status.example.com/api/${service}.json`);
    // fetch resolves on HTTP 500 too, and the body of a failed request cannot be trusted.
    if (!response.ok) return "The status page could not be read, so the status is unknown.";
    return StatusReport.parse(await response.json());
  },
});
