import { Agent, fileSearchTool, tool } from "@openai/agents";
import { z } from "zod";

// TODO (stage 2): create a researcher agent.
// TODO (stage 3): give it file search over the store in process.env.DOCS_VECTOR_STORE_ID.
// TODO (stage 5): tell it to quote, to name the document, and to say when the docs have no answer.

// TODO (stage 2): replace this placeholder with the researcher, as a tool named search_docs.
export const searchDocs = tool({
  name: "search_docs",
  description: "Search the product docs to answer a how-to question.",
  parameters: z.object({ input: z.string() }),
  execute(): string {
    throw new Error("TODO: make searchDocs a researcher agent with file search");
  },
});
