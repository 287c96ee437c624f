import { type Tool, tool } from "@openai/agents";
import { z } from "zod";
import type { Doc } from "./types";

const MAX_PASSAGES = 2;
/** Words that any question has, and that say nothing of its subject. */
const FILLER = new Set(
  "a an and are can do does for how i in is it my of on the to what you your".split(" "),
);

function keywordsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/s$/, "")));
}

/** One passage for each heading, so that a hit costs a section's tokens and not a page's. */
function passagesOf({ filename, text }: Doc): Doc[] {
  return text.split(/^(?=#+ )/m).map((section) => ({ filename, text: section.trim() }));
}

export function docsSearchTool(docs: Doc[]): Tool {
  const index = docs
    .flatMap(passagesOf)
    .map((passage) => ({ passage, keywords: keywordsOf(passage.text) }));

  return tool({
    name: "search_docs",
    description: "Search the product docs. Gives the best passages, each with its file's name.",
    parameters: z.object({ query: z.string().describe("The question, or its key words") }),
    execute({ query }) {
      const wanted = [...keywordsOf(query)];
      const best = index
        .map(({ passage, keywords }) => ({
          passage,
          score: wanted.filter((word) => keywords.has(word)).length,
        }))
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score)
        .slice(0, MAX_PASSAGES);
      return best.length > 0 ? best.map(({ passage }) => passage) : "The docs do not cover this.";
    },
  });
}
