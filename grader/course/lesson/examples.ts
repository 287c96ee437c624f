import type { Token } from "markdown-it";
import type { Lesson } from "./lesson.ts";

/** A whole program in a lesson. */
export interface Example {
  /** Its place among the lesson's examples, from 1. */
  number: number;
  program: Token;
  /** The model's part: the `cues` of a script, in YAML. */
  cues?: string;
  /** The block that shows what it prints. */
  output?: Token;
  /** The answer of the Predict question that it is asked in. Its output belongs there. */
  answer?: Token;
}

function isProgram({ type, info }: Token): boolean {
  return type === "fence" && info.trim() === "ts";
}

export function isExcerpt({ type, info }: Token): boolean {
  return type === "fence" && /^ts\s+excerpt\b/.test(info.trim());
}

export function isOutput({ type, info }: Token): boolean {
  return type === "fence" && info.trim() === "output";
}

export function isAnswer({ type, content }: Token): boolean {
  return type === "fold_open" && content.trim().toLowerCase() === "answer";
}

function cuesIn({ type, content }: Token): string | undefined {
  return type === "comment" ? /^\s*cues[ \t]*\n(.*)$/s.exec(content)?.[1] : undefined;
}

export function allTokensOf({ tokens, stages, closing }: Lesson): Token[] {
  return [...tokens, ...stages.flatMap((stage) => stage.tokens), ...closing];
}

export function examplesOf(lesson: Lesson): Example[] {
  const examples: Example[] = [];
  const tokens = allTokensOf(lesson);
  let isAsking = false;
  let asked: Example | undefined;
  for (const [index, token] of tokens.entries()) {
    const [before, after, latest] = [tokens[index - 1], tokens[index + 1], examples.at(-1)];
    if (token.type === "heading_open") {
      isAsking = /^Predict\b/i.test(after?.content ?? "");
      asked = undefined;
    } else if (isProgram(token)) {
      examples.push({
        number: examples.length + 1,
        program: token,
        cues: before && cuesIn(before),
      });
      asked = isAsking ? examples.at(-1) : undefined;
    } else if (isAnswer(token)) {
      if (asked) asked.answer = token;
      [isAsking, asked] = [false, undefined];
    } else if (latest && isOutput(token)) {
      latest.output ??= token;
    }
  }
  return examples;
}
