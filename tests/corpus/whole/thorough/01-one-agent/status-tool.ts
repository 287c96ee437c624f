import { tool } from "@openai/agents";
import { z } from "zod";
import { debug, logAndSay } from "../shared/debug.js";

const Page = z.object({
  status: z.enum(["operational", "degraded", "outage"]),
  message: z.string(),
});

export function createStatusTool(baseUrl = "https://status.example.com") {
  return tool({
    name: "get_service_status",
    description:
      "Look up the live health of one Acme Cloud service. Use it whenever someone asks whether something is down, slow or failing.",
    parameters: z.object({
      service_name: z
        .enum(["api", "dashboard", "webhooks"])
        .describe("The service that the customer is asking about"),
    }),
    timeoutMs: 4000,
    errorFunction: logAndSay(
      "status",
      "The status page could not be reached, so the current state is unknown. Do not guess.",
    ),
    async execute({ service_name }) {
      const res = await fetch(`${baseUrl}/api/${service_name}.json`);
      debug("status", service_name, res.status);
      if (!res.ok) throw new Error(`Status page answered HTTP ${res.status}`);
      const page = Page.parse(await res.json());
      return `The ${service_name} service is currently ${page.status}. ${page.message}`;
    },
  });
}

export const getServiceStatus = createStatusTool();
