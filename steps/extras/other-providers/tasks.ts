// The arena's five tasks. There is nothing to fill in here, and you may add your own.
import { Agent, tool } from "@openai/agents";
import { z } from "zod";
import { docsSearchTool } from "./docs-tool";
import type { ArenaTask, Doc } from "./types";

const INCIDENT = "INC-4711";

const Ticket = z.object({ team: z.enum(["billing", "technical"]) });

function technicalAgent(readStatus: () => string): Agent {
  const getServiceStatus = tool({
    name: "get_service_status",
    description: "Get the current health of one Acme Cloud service.",
    parameters: z.object({ service: z.enum(["api", "dashboard", "webhooks"]) }),
    execute: readStatus,
    errorFunction: () => "The status page cannot be read. Tell the customer: status unknown.",
  });
  return new Agent({
    name: "Technical",
    handoffDescription: "Errors and outages of the API, dashboard and webhooks.",
    instructions: "Report a service's health. Always give the incident's id, if there is one.",
    tools: [getServiceStatus],
  });
}

function mentions(text: string): ArenaTask["passes"] {
  return (output) => String(output).toLowerCase().includes(text.toLowerCase());
}

export function arenaTasks(docs: Doc[]): ArenaTask[] {
  const technical = technicalAgent(() => `Degraded, under incident ${INCIDENT}.`);
  const cutOff = technicalAgent(() => {
    throw new Error("The status page timed out.");
  });
  return [
    {
      name: "tool use",
      agent: technical,
      prompt: "Is the API having an outage right now?",
      passes: mentions(INCIDENT),
    },
    {
      name: "structured output",
      agent: new Agent({ name: "Sorter", instructions: "File the ticket.", outputType: Ticket }),
      prompt: "There is a mistake on my invoice.",
      passes: (output) => Ticket.safeParse(output).data?.team === "billing",
    },
    {
      name: "retrieval",
      agent: new Agent({
        name: "Researcher",
        instructions: "Answer from the product docs.",
        tools: [docsSearchTool(docs)],
      }),
      prompt: "How long are backups retained?",
      passes: mentions("35 days"),
    },
    {
      name: "handoff",
      agent: new Agent({ name: "Triage", instructions: "Hand off.", handoffs: [technical] }),
      prompt: "The dashboard will not load for me.",
      passes: mentions(INCIDENT),
    },
    {
      name: "a failing tool",
      agent: cutOff,
      prompt: "Are webhooks down?",
      passes: mentions("unknown"),
    },
  ];
}
