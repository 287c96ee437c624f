import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type OpenAI, toFile } from "openai";

/** Puts a folder's Markdown files in a new vector store, and gives its id once all are indexed. */
export async function uploadDocs(client: OpenAI, dir: string): Promise<string> {
  // TODO (stage 1): create a vector store, add every .md file in `dir` under its own name, and
  // wait until they can be searched.
  throw new Error("TODO: upload and index the docs in uploadDocs");
}
