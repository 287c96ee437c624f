// A real model behind the fake API's seam, on any server that has Chat Completions.
import { ApiError } from "../../../../fixtures/openai/http/api-error.ts";
import type { Decision, ModelNote, Reply } from "../../../../fixtures/openai/model.ts";
import type { ModelRequest } from "../../../../fixtures/openai/turn.ts";
import { listedAs, type ModelServer, TOOLS_DROPPED } from "../server/model-server.ts";
import { askServer } from "./ask-server.ts";
import { chatRequest, expectTranslatable, ownTokenLimit, type Question } from "./chat-request.ts";
import type { Completion } from "./completion.ts";
import { FileSearch } from "./file-search.ts";
import { callFrom, callQuestion } from "./forced-call.ts";
import { notesOnExchange, notesOnReply, problemOfOutput } from "./notes.ts";
import { repaired } from "./repair.ts";

export interface ChatModelHooks {
  /** Asked before each request to the server. Gives the reason if it may not be sent. */
  refusal?(): string | undefined;
  onPiece?(): void;
}

export function chatModel(
  server: ModelServer,
  hooks: ChatModelHooks = {},
): (request: ModelRequest) => Promise<Decision> {
  return (request) => new ModelTurn(server, request, hooks).decide();
}

/** One turn of the model. Searches, and what the server would not enforce, take further requests. */
class ModelTurn {
  readonly #search: FileSearch;
  readonly #notes: ModelNote[] = [];
  readonly #usages: Completion["usage"][] = [];
  /** Text that came with a search, and has been streamed. */
  #preamble = "";

  constructor(
    private readonly server: ModelServer,
    private readonly request: ModelRequest,
    private readonly hooks: ChatModelHooks,
  ) {
    this.#search = new FileSearch(request);
  }

  async decide(): Promise<Decision> {
    expectTranslatable(this.request);
    const search = this.#search;
    const question = this.#question();
    const completion = await this.#answer(question);
    const searches = completion.calls.filter(({ name }) => name === search.name);
    const maySearch = question.tools.some(({ name }) => name === search.name);
    if (maySearch && searches.length > 0) {
      // Calls beside a search are dropped. The model makes them again once it has read the passages.
      search.run(searches);
      if (this.#isStreamed(question)) this.#preamble += completion.text;
      return this.decide();
    }
    this.#notes.push(...notesOnReply(question, completion, ownTokenLimit(this.request)));
    return {
      reply: this.#replyOf(completion),
      search: search.done,
      reason: `answered by ${question.model}`,
      real: { usage: total(this.#usages), isCutShort: completion.finishReason === "length" },
      notes: [...new Map(this.#notes.map((note) => [note.text, note])).values()],
    };
  }

  #question(): Question {
    const { instructions, items, tools, toolChoice, outputSchema } = this.request;
    const isAllowed = ({ name }: { name: string }): boolean =>
      typeof toolChoice === "string" ? toolChoice !== "none" : name === toolChoice.name;
    const offered = [...tools, ...this.#search.tools].filter(isAllowed);
    const isForced =
      toolChoice !== "auto" || Object(this.request.call.body.tool_choice).type === "file_search";
    return {
      model: this.#model(),
      instructions,
      items: [...items, ...this.#search.items],
      tools: offered,
      mustCall: isForced && offered.length > 0 && !this.#search.done,
      schema: outputSchema,
    };
  }

  /** Code that was written for OpenAI names models that a local server does not have. */
  #model(): string {
    const { models, model } = this.server;
    const asked = this.request.model;
    if (!models || !model) return asked;
    const listed = listedAs(asked, models);
    if (!listed)
      this.#notes.push({ text: `The server has no model ${asked}, so ${model} answered.` });
    return listed ?? model;
  }

  async #answer(question: Question): Promise<Completion> {
    const { tools, mustCall, schema } = question;
    const first = await this.#ask(question, this.#isStreamed(question));
    if (first.calls.length > 0 || tools.length === 0) return first;
    if (mustCall) {
      return callFrom(await this.#ask(callQuestion(question)), tools) ?? first;
    }
    if (this.server.dropsTools) this.#notes.push({ text: TOOLS_DROPPED });
    // The format could not be enforced beside the tools. The model wants none, so now it can be.
    const isUnfit = schema && problemOfOutput(first.text, schema);
    return isUnfit ? this.#ask({ ...question, tools: [] }) : first;
  }

  /** Text that may yet be repaired or replaced is kept back. */
  #isStreamed({ mustCall, schema }: Question): boolean {
    return Boolean(this.request.write) && !mustCall && !schema;
  }

  async #ask(question: Question, isStreamed = false): Promise<Completion> {
    const { server, request, hooks } = this;
    const refusal = hooks.refusal?.();
    if (refusal) throw new ApiError(refusal);
    const sent = chatRequest(question, request, server);
    const completion = await askServer(server.endpoint, sent, request.signal, (text) => {
      hooks.onPiece?.();
      if (text && isStreamed) request.write?.(text, this.#search.done);
    });
    this.#usages.push(completion.usage);
    const read = server.dropsTools ? { ...sent, tools: undefined } : sent;
    this.#notes.push(...notesOnExchange(read, completion));
    return repaired(completion, question);
  }

  #replyOf({ calls, refusal, ...rest }: Completion): Reply {
    const text = this.#preamble + rest.text;
    if (calls.length > 0) {
      const allowed = this.request.parallelToolCalls ? calls : calls.slice(0, 1);
      return { type: "calls", calls: allowed, ...(text && { text }) };
    }
    if (refusal && !text) return { type: "refusal", text: refusal };
    return { type: "text", text, cites: this.#search.citedIn(text) };
  }
}

/** Undefined if any is missing. */
function total(usages: Completion["usage"][]): Completion["usage"] {
  return usages.reduce(
    (sum, usage) =>
      sum &&
      usage && {
        inputTokens: sum.inputTokens + usage.inputTokens,
        cachedTokens: sum.cachedTokens + usage.cachedTokens,
        outputTokens: sum.outputTokens + usage.outputTokens,
      },
  );
}
