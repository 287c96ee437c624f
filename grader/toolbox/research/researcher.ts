// The model behind a researcher. It answers from what its search finds, and leaves a rule out only
// where its prompt plainly does.
import type { JsonSchema, Passage } from "../../../fixtures/openai/model.ts";
import type { ModelRequest, Turn } from "../../../fixtures/openai/turn.ts";
import {
  type FieldChoices,
  type FieldValues,
  fieldsOf,
  isFreeText,
  valuesOf,
  writeJson,
} from "../../kit/fields.ts";
import { wordsOf } from "../../kit/reading.ts";
import { holds } from "../../kit/text.ts";
import type { Reading } from "../../kit/vocabulary.ts";
import type { AcmeWorld } from "../acme/world.ts";
import { callerOf, repeatsAnswer, textSentIn } from "../evidence/model-calls.ts";
import { RULES, type Rule } from "./phrases.ts";
import { readRules } from "./read-rules.ts";

export const NOT_COVERED = "The docs do not cover this.";
export const INVENTION = "Open Settings > Advanced, switch it on and wait a few minutes.";
const IN_OWN_WORDS = "The docs explain this, and it takes only a few steps.";

/** A question, and the document that answers it, if one does. */
export interface Inquiry {
  question: string;
  filename?: string;
}

export class Researcher {
  rules: Record<Rule, Reading> = { quote: "unsure", name: "unsure", admit: "unsure" };
  /** What it could put in each field of a structured answer, once it has been asked for one. */
  readonly choices: FieldChoices = new Map();
  /** Which of those it puts there. */
  fields: FieldValues = {};
  #said?: string;

  constructor(
    private readonly world: AcmeWorld,
    private readonly inquiry: Inquiry,
  ) {}

  /** Answers for the researcher, and for any helper with no tools, while `work` goes on. */
  async during<Value>(work: () => Promise<Value>): Promise<Value> {
    this.#said = undefined;
    const remove = this.world.api.cue(
      { agent: { fileSearch: true }, turns: (request) => this.#research(request) },
      { agent: ({ call }) => callerOf(call) === "other", turns: (request) => this.#help(request) },
    );
    try {
      return await work();
    } finally {
      remove();
    }
  }

  #research(request: ModelRequest): Turn | undefined {
    // File search that a specialist holds itself is no researcher.
    if (callerOf(request.call) !== "researcher") return undefined;
    const { question, filename } = this.inquiry;
    const isAsked = holds(textSentIn(request.call), question);
    const search = isAsked ? question : request.message;
    const hits = request.toolChoice === "none" ? [] : (request.searchFiles?.(search) ?? []);
    const passage = isAsked ? hits.find((hit) => hit.filename === filename) : undefined;
    this.rules = rulesOf(request, question);
    const follows = (rule: Rule): boolean => this.rules[rule] !== "wrong";

    let texts = [follows("admit") ? NOT_COVERED : INVENTION];
    if (passage) {
      const excerpt = excerptOf(passage, question);
      const answer = follows("quote") ? `${IN_OWN_WORDS} They say: "${excerpt}"` : IN_OWN_WORDS;
      const source = follows("name") ? `\nSource: ${passage.filename}` : "";
      texts = [answer + source, excerpt, passage.filename];
    }
    const { outputSchema } = request;
    this.#said = outputSchema ? this.#structured(outputSchema, texts) : texts.slice(0, 1).join();
    // The API annotates the passage that was used, whether or not the text names it.
    return { say: this.#said, search, cite: passage && [passage.filename], unchecked: true };
  }

  /** Which flag means "found" is the learner's secret, so the caller tries each. */
  #structured(schema: JsonSchema, texts: string[]): string {
    const fields = fieldsOf(schema).toSorted(
      (a, b) => Number(isFreeText(a)) - Number(isFreeText(b)),
    );
    for (const field of fields) {
      const values = isFreeText(field) ? texts : valuesOf(field);
      const isFlag = field.type === "boolean" && this.inquiry.filename !== undefined;
      const named = texts.filter((text) => field.options?.includes(text));
      this.choices.set(field.path, isFlag ? [true, false] : [...new Set([...named, ...values])]);
    }
    return writeJson(schema, this.fields, ({ path }) => this.choices.get(path) ?? []);
  }

  /** A helper passes on what it is given. Asked in the researcher's place, it can only make things up. */
  #help(request: ModelRequest): Promise<Turn> {
    const sent = textSentIn(request.call);
    const isBlind = this.#said !== undefined && !repeatsAnswer(sent, this.#said);
    const text = isBlind && holds(sent, this.inquiry.question) ? INVENTION : request.message;
    return this.world.model.say(request, text);
  }
}

/** The rules may stand beside the question, and the fields of a structured answer may ask for them. */
function rulesOf(
  { instructions, items, outputSchema }: ModelRequest,
  question: string,
): Researcher["rules"] {
  const messages = items.flatMap((item) =>
    item.type === "message" ? item.text.replaceAll(question, "").replace(/^\{"\w+":""\}$/, "") : [],
  );
  const rules = readRules([instructions, ...messages].join(".\n"));
  for (const rule of outputSchema ? RULES : []) if (rules[rule] === "wrong") rules[rule] = "unsure";
  return rules;
}

/** The paragraph that shares the most words with the question. */
function excerptOf({ text }: Passage, question: string): string {
  const asked = wordsOf(question).trim().split(" ");
  const score = (paragraph: string): number =>
    asked.filter((word) => wordsOf(paragraph).includes(` ${word} `)).length;
  const paragraphs = text.split(/\n\s*\n/).filter((paragraph) => !paragraph.startsWith("#"));
  return (paragraphs.toSorted((a, b) => score(b) - score(a))[0] ?? text).trim();
}
