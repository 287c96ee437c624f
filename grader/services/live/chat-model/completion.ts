// Reads a server's reply, streamed or whole. Servers differ, so every field is optional.
import { z } from "zod";
import { jsonOrText } from "../../../../fixtures/openai/cues/history.ts";
import { isJsonObject } from "../../../../fixtures/openai/json.ts";
import type { TokenUsage } from "../../../../fixtures/openai/request-log.ts";
import { ThinkingFilter } from "./thinking.ts";

const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const text = lenient(z.string());
const count = lenient(z.number().nonnegative());

const callSchema = z.object({
  index: count,
  id: text,
  function: lenient(z.object({ name: text, arguments: z.unknown().optional() })),
});
const messageSchema = z.object({
  content: lenient(z.union([z.string(), z.array(z.object({ type: text, text }))])),
  refusal: text,
  reasoning: text,
  reasoning_content: text,
  thinking: text,
  tool_calls: lenient(z.array(callSchema)),
});
const choiceSchema = z.object({
  delta: lenient(messageSchema),
  message: lenient(messageSchema),
  finish_reason: text,
});
const chunkSchema = z.object({
  choices: lenient(z.array(choiceSchema)),
  usage: lenient(
    z.object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: lenient(z.object({ cached_tokens: count })),
    }),
  ),
});

export interface Call {
  name: string;
  arguments: string;
}

interface OpenCall extends Call {
  index?: number;
  id?: string;
  /** Its name came again after its arguments had ended, so any more belong to a second call. */
  isNamedAgain?: boolean;
}

export interface Completion {
  text: string;
  refusal: string;
  calls: Call[];
  hasThought: boolean;
  finishReason?: string;
  usage?: Omit<TokenUsage, "cacheWriteTokens">;
}

export class CompletionReader {
  /** Whether anything so far was part of a chat completion. */
  hasChoice = false;
  finishReason?: string;
  readonly #filter = new ThinkingFilter();
  readonly #calls: OpenCall[] = [];
  #refusal = "";
  #usage: Completion["usage"];

  constructor(private readonly toolNames: string[]) {}

  /** Takes a chunk or a whole completion, and gives the text that it adds. */
  add(chunk: unknown): string {
    const { choices, usage } = chunkSchema.safeParse(chunk).data ?? {};
    if (usage?.prompt_tokens) {
      this.#usage = {
        inputTokens: usage.prompt_tokens,
        cachedTokens: usage.prompt_tokens_details?.cached_tokens ?? 0,
        outputTokens: usage.completion_tokens ?? 0,
      };
    }
    const [choice] = choices ?? [];
    this.finishReason ||= choice?.finish_reason;
    const part = choice?.delta ?? choice?.message;
    if (!part) return "";
    this.hasChoice = true;
    const { content = "", refusal = "", tool_calls: calls = [] } = part;
    if ((part.reasoning || part.reasoning_content || part.thinking)?.trim()) {
      this.#filter.hasThought = true;
    }
    this.#refusal += refusal;
    for (const call of calls) this.#addCall(call, !choice?.delta);
    if (typeof content === "string") return this.#filter.add(content);
    return this.#filter.add(content.map((one) => (one.type === "text" ? one.text : "")).join(""));
  }

  end(): Completion {
    return {
      text: this.#filter.end(),
      refusal: this.#refusal,
      calls: this.#calls.map(({ name, arguments: args }) => ({
        name,
        arguments: args.trim() || "{}",
      })),
      hasThought: this.#filter.hasThought,
      finishReason: this.finishReason,
      usage: this.#usage,
    };
  }

  /** Some servers give no index, or the same one to every call, and some give no id, or a new one each time. */
  #addCall({ index, id, function: given }: z.infer<typeof callSchema>, isWhole: boolean): void {
    const name = given?.name ?? "";
    const raw = given?.arguments ?? "";
    const args = typeof raw === "string" ? raw : JSON.stringify(raw);
    const atIndex = this.#calls.filter((call) => index === undefined || call.index === index);
    const open = atIndex.findLast((call) => id && call.id === id) ?? atIndex.at(-1);
    if (isWhole || !open || this.#startsAnother(open, { id, name, arguments: args })) {
      this.#calls.push({
        index,
        id,
        name: name || (open?.isNamedAgain ? open.name : ""),
        arguments: args,
      });
      return;
    }
    if (name !== open.name) open.name += name;
    else if (hasEnded(open)) open.isNamedAgain = true;
    open.arguments += args;
  }

  #startsAnother(open: OpenCall, { id, name, arguments: args }: OpenCall): boolean {
    if (open.isNamedAgain && args.trim()) return true;
    if (!open.name || !name) return false;
    if (id && open.id && id !== open.id) return true;
    if (name === open.name) return args !== "" && hasEnded(open);
    // A name may come in pieces too.
    return hasEnded(open) || [open.name, name].every((one) => this.toolNames.includes(one));
  }
}

function hasEnded(call: Call): boolean {
  return call.arguments.trimEnd().endsWith("}") && isJsonObject(jsonOrText(call.arguments));
}
