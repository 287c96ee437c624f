import { tool } from "@openai/agents";
import { z } from "zod";

export const getServiceStatus = tool({
  name: "get_service_status",
  description: "Pulse of one Acme system, right now.",
  parameters: z.object({
    q: z.object({ s: z.enum(["webhooks", "dashboard", "api"]), v: z.boolean().nullable() }),
    _n: z.string().optional(),
  }),
  async execute({ q: { s, v } }) {
    const r = await fetch(new URL(`${s}.json`, "https://status.example.com/api/"));
    if (!r.ok) return JSON.stringify({ sys: s, err: "page unreadable" });
    const b = await r.json();
    return JSON.stringify({
      sys: s,
      pulse: b.status,
      ...(v === false ? {} : { blurb: b.message }),
    });
  },
});
