import { Agent, fileSearchTool } from "@openai/agents";

const storeId = process.env.DOCS_VECTOR_STORE_ID;
if (!storeId) throw new Error("Set DOCS_VECTOR_STORE_ID.");

const researcher = new Agent({
  name: "Researcher",
  instructions: `Answer the question from the docs. Quote the passage that answers it.
Name the document. If the docs do not cover the question, say so.`,
  tools: [fileSearchTool(storeId)],
});

export const searchDocs = researcher.asTool({
  toolName: "search_docs",
  toolDescription: "Search the product docs to answer a how-to question.",
});
