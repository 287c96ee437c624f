import { type Tool, tool } from "@openai/agents";
import { z } from "zod";
import type { Doc } from "./types";

const words = (text: string) => new Set(text.toLowerCase().match(/[a-z0-9]+/g) ?? []);

export function docsSearchTool(docs: Doc[]): Tool {
  const passages = docs.flatMap(({ filename, text }) =>
    text.split(/\n\s*\n/).map((passage) => ({ filename, passage, words: words(passage) })),
  );
  return tool({
    name: "search_docs",
    description: "Search the product docs.",
    parameters: z.object({ query: z.string() }),
    execute({ query }) {
      const asked = [...words(query)];
      const best = passages
        .map((p) => ({ ...p, score: asked.filter((word) => p.words.has(word)).length }))
        .filter((p) => p.score > 0)
        .sort((a, b) => b.score - a.score)
        .slice(0, 3);
      if (best.length === 0) return "The docs are silent on that.";
      return best.map((p) => `[${p.filename}]\n${p.passage}`).join("\n\n");
    },
  });
}
