import { type Tool, tool } from "@openai/agents";
import { z } from "zod";
import type { Doc } from "./types";

export function docsSearchTool(docs: Doc[]): Tool {
  // TODO (stage 4): make the tool search_docs, which gives the best passages and their file names.
  throw new Error("TODO: search the docs in your own code, in docsSearchTool");
}
