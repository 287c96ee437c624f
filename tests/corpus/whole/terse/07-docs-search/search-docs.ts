import { Agent, fileSearchTool } from "@openai/agents";

export const searchDocs = new Agent({
  name: "r",
  model: "gpt-4.1-mini",
  instructions: () =>
    "Look it up. Copy out the sentence that settles it, letter for letter. Tell me which file you lifted it from. Came up dry? Own up to it and stop.",
  tools: [fileSearchTool([process.env.DOCS_VECTOR_STORE_ID!], { maxNumResults: 2 })],
}).asTool({ toolName: "search_docs", toolDescription: "RTFM." });
