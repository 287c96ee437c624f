import assert from "node:assert";
import { Agent, fileSearchTool } from "@openai/agents";
import { TRACE_SENSITIVE_DATA } from "../05-tracing/handle-message";

const MAX_PASSAGES = 3;

const INSTRUCTIONS = `Answer the question from Acme Cloud's product docs, using file search.
Quote the relevant passage word for word.
Name the document that it comes from.
If the docs do not cover the question, say so plainly, and never guess.`;

const vectorStoreId = process.env.DOCS_VECTOR_STORE_ID;
assert(vectorStoreId, "Set DOCS_VECTOR_STORE_ID to the id that uploadDocs gave.");

// It reads untrusted text, so it gets no other tool: a poisoned page has nothing to call.
const researcher = new Agent({
  name: "Docs researcher",
  instructions: INSTRUCTIONS,
  tools: [fileSearchTool(vectorStoreId, { maxNumResults: MAX_PASSAGES })],
});

export const searchDocs = researcher.asTool({
  toolName: "search_docs",
  toolDescription:
    "Search the product docs to answer a how-to question. Pass on what it says unchanged.",
  // A nested run does not inherit the tracing choice.
  runConfig: { traceIncludeSensitiveData: TRACE_SENSITIVE_DATA },
});
