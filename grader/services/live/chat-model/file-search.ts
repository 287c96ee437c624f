// Hosted file search, offered as a function to a model whose server has none.
import { jsonOrText } from "../../../../fixtures/openai/cues/history.ts";
import type {
  Decision,
  FunctionTool,
  Passage,
  PromptItem,
} from "../../../../fixtures/openai/model.ts";
import type { ModelRequest } from "../../../../fixtures/openai/turn.ts";
import type { Call } from "./completion.ts";

/** A weak model may search for ever. */
const MAX_ROUNDS = 3;

export class FileSearch {
  /** The searches so far, as calls and results for the model to read. */
  readonly items: PromptItem[] = [];
  readonly name: string;
  readonly #queries: string[] = [];
  readonly #passages = new Map<string, Passage>();
  #rounds = 0;

  constructor(private readonly request: ModelRequest) {
    const isTaken = request.tools.some(({ name }) => name === "file_search");
    this.name = isTaken ? "hosted_file_search" : "file_search";
  }

  /** Empty if the request has no file search, or the model has searched enough. */
  get tools(): FunctionTool[] {
    if (!this.request.searchFiles || this.#rounds >= MAX_ROUNDS) return [];
    const parameters = {
      type: "object",
      properties: { query: { type: "string", description: "What to look for" } },
      required: ["query"],
      additionalProperties: false,
    };
    const description =
      "Search the uploaded files. Gives the best passages, and their files' names.";
    return [{ name: this.name, description, parameters }];
  }

  get done(): Decision["search"] {
    if (this.#rounds === 0) return undefined;
    return { query: this.#queries.join("; "), passages: [...this.#passages.values()] };
  }

  run(calls: Call[]): void {
    this.#rounds++;
    for (const call of calls) {
      const given = Object(jsonOrText(call.arguments)).query;
      const query = typeof given === "string" && given.trim() ? given : this.request.message;
      const passages = this.request.searchFiles?.(query) ?? [];
      this.#queries.push(query);
      for (const passage of passages) this.#passages.set(passage.fileId + passage.text, passage);
      const callId = `call_search_${this.#queries.length}`;
      const found = passages.map(({ filename, text }) => `From ${filename}:\n${text}`).join("\n\n");
      this.items.push(
        { type: "call", callId, name: this.name, arguments: JSON.stringify({ query }) },
        { type: "result", callId, output: found || "No passage was found." },
      );
    }
  }

  /** One passage of each file that the text names. */
  citedIn(text: string): Passage[] {
    const named = [...this.#passages.values()].filter(({ filename }) => text.includes(filename));
    return named.filter((one) => one === named.find(({ fileId }) => fileId === one.fileId));
  }
}
