import { Agent } from "@openai/agents";
import { http } from "msw";
import { otherProvidersLab } from "../../course/labs/other-providers.ts";
import { HOW_TOS, OPENAI_BASE_URL, readProductDocs, type Talk } from "../../toolbox/index.ts";
import { runnerFor } from "./gateway.ts";

const BASE_URL = "https://gateway.example.com/v1";

export const talk: Talk = async (world) => {
  // The gateway passes each request on to whichever model the conversation has.
  world.handlers.push(
    http.all(`${BASE_URL}/*`, async ({ request }) => {
      const reply = await fetch(
        new Request(request.url.replace(BASE_URL, OPENAI_BASE_URL), request),
      );
      return new Response(reply.body, reply);
    }),
  );
  const model = process.env.OPENAI_MODEL ?? "llama";
  const runner = await runnerFor(world, { baseURL: BASE_URL, apiKey: "gw-key", model });
  const docsSearchTool = await world.load(otherProvidersLab, "docsSearchTool");
  const agent = new Agent({
    name: "Researcher",
    instructions: "Answer from the product docs.",
    tools: [docsSearchTool(readProductDocs())],
  });
  return {
    about:
      "A plain agent has your docs tool, and your gatewayRunner runs it. The gateway's model is OPENAI_MODEL.",
    suggestions: HOW_TOS.map(({ question }) => question),
    async send({ text, signal }) {
      return (await runner.run(agent, text, { signal })).finalOutput ?? "";
    },
  };
};
