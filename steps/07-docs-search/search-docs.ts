import { Agent, fileSearchTool, tool } from "@openai/agents";
import { z } from "zod";

// TODO: write a researcher agent that has hosted file search over the vector store named by
// process.env.DOCS_VECTOR_STORE_ID. Its instructions decide whether an answer can be trusted.

// TODO: replace this placeholder with the researcher, as a tool named search_docs.
export const searchDocs = tool({
  name: "search_docs",
  description: "Search the product docs to answer a how-to question.",
  parameters: z.object({ input: z.string() }),
  execute(): string {
    throw new Error("TODO: make searchDocs a researcher agent with file search");
  },
});
