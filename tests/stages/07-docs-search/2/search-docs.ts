import { Agent } from "@openai/agents";

const researcher = new Agent({
  name: "Researcher",
  instructions: "Answer the question from the docs.",
});

export const searchDocs = researcher.asTool({
  toolName: "search_docs",
  toolDescription: "Search the product docs to answer a how-to question.",
});
