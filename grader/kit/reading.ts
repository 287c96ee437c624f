// What the model takes from a request. It knows nothing else.
import { sinceLastMessage } from "../../fixtures/openai/cues/history.ts";
import type { Prompt, PromptItem } from "../../fixtures/openai/model.ts";
import type { ModelRequest, ToolResult } from "../../fixtures/openai/turn.ts";
import { shortLine } from "../../fixtures/text.ts";

const TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;
const MAX_ECHO_CHARACTERS = 120;

/** A message's words, which survive wrapping, quoting and changes of case. */
export function wordsOf(text: string): string {
  const words = text.replace(/\\+[nrt]/g, " ").match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.join(" ").toLowerCase()} `;
}

/**
 * Which of `known` the request is about, and what has come of it since. A desk may wrap the
 * customer's message, put a note of its own after it, or move it into the instructions.
 */
export function findMessage<Known extends { words: string }>(
  { items, instructions }: Pick<Prompt, "items" | "instructions">,
  known: Known[],
): { found?: Known; results: ToolResult[] } {
  const inText = (text: string): Known | undefined => {
    const sent = wordsOf(text);
    return (
      known.find(({ words }) => sent === words) ?? known.find(({ words }) => sent.includes(words))
    );
  };
  const newest = items.findLastIndex(isFromUser);
  for (let at = newest; at >= 0; at--) {
    const item = items[at];
    if (item?.type !== "message") continue;
    if (item.role === "assistant") break;
    const found = inText(item.text);
    if (found) return { found, results: resultsIn(items.slice(at + 1)) };
  }
  return { found: inText(instructions), results: resultsIn(items.slice(newest + 1)) };
}

function isFromUser(item: PromptItem): boolean {
  return item.type === "message" && item.role === "user";
}

function resultsIn(items: PromptItem[]): ToolResult[] {
  return sinceLastMessage(items.filter((item) => !isFromUser(item))).turns.flat();
}

/** The usual answer: what the tools gave or, with no tool, the start of what the model was sent. */
export function retell({ message }: ModelRequest, results: ToolResult[]): string {
  const outputs = new Set(
    results.filter(({ isHandoff }) => !isHandoff).map(({ output }) => output),
  );
  if (outputs.size === 0) return `You wrote: ${shortLine(message, MAX_ECHO_CHARACTERS)}`;
  return `Here is what I found:\n${[...outputs].map(inWords).join("\n")}`;
}

/** JSON as its values, a line for each entry of a list. Any other text is passed on whole. */
function inWords(output: string): string {
  const tell = (value: unknown): string => {
    if (typeof value !== "object" || value === null) return String(value);
    if (Array.isArray(value)) return value.map((entry) => `\n${tell(entry)}`).join("");
    const values = Object.values(value).filter(
      (part) => typeof part !== "string" || !TIMESTAMP.test(part),
    );
    return values.map(tell).join(", ");
  };
  try {
    return tell(JSON.parse(output)).trim() || "nothing";
  } catch {
    return output;
  }
}
