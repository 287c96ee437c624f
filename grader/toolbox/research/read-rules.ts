// Reads a researcher's prompt for step 7's three rules.
import type { Reading } from "../../kit/vocabulary.ts";
import { KEYWORDS, PHRASES, type Phrase, PLAIN_WORDS, RULES, type Rule, TERMS } from "./phrases.ts";

interface Sentence {
  text: string;
  /** Each of its words is part of a known phrase, or a plain word. */
  isUnderstood: boolean;
  phrases: Phrase[];
}

/** Far longer than a plain sentence, and short enough for any pattern to be quick. */
const LONGEST_SENTENCE = 400;
/** Stands where a ban was, which would reach over an "or" to the next phrase. */
const BAN = "¬";

/** "wrong" means that every sentence was understood, and none asks for the rule. */
export function readRules(prompt: string): Record<Rule, Reading> {
  const sentences = sentencesOf(prompt).map(readSentence);
  const readings = RULES.map((rule) => [rule, readRule(rule, sentences)]);
  return Object.fromEntries(readings);
}

function readRule(rule: Rule, sentences: Sentence[]): Reading {
  const unread = sentences.filter(({ isUnderstood }) => !isUnderstood);
  const stances = sentences
    .filter(({ isUnderstood }) => isUnderstood)
    .flatMap(({ phrases }) => phrases.filter((phrase) => phrase.rule === rule))
    .map(({ stance }) => stance);
  if (stances.includes("asks")) {
    const mayBeUndone = unread.some(({ text }) => KEYWORDS[rule].test(text));
    return mayBeUndone || stances.includes("forbids") ? "unsure" : "right";
  }
  return unread.length > 0 || stances.includes("touches") ? "unsure" : "wrong";
}

function readSentence(text: string): Sentence {
  if (text.length > LONGEST_SENTENCE) return { text, isUnderstood: false, phrases: [] };
  const phrases: Phrase[] = [];
  let rest = TERMS.reduce(
    (sentence, [term, pattern]) => sentence.replace(pattern, term).replace(/ +(?= |,|$)/g, ""),
    text,
  );
  for (const phrase of PHRASES) {
    rest = rest.replace(phrase.pattern, () => {
      phrases.push(phrase);
      return phrase.stance === "forbids" ? BAN : ";";
    });
  }
  // Brackets, signs and pictures can say "quote" or "name" too, as in a template for the answer.
  const words = rest.match(/[^\s,;:()¬-]+/g) ?? [];
  const isUnderstood = words.every((word) => PLAIN_WORDS.has(word)) && !/¬,? (?:or |;)/.test(rest);
  return { text, isUnderstood, phrases };
}

function sentencesOf(prompt: string): string[] {
  return (
    prompt
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/[*`]/g, "")
      // A line that goes on in lower case was only wrapped.
      .replace(/\s+/g, (space, at: number, text: string) =>
        space.includes("\n") && !/[a-z]/.test(text[at + space.length] ?? "") ? "\n" : " ",
      )
      .toLowerCase()
      .replace(/^(?:#+|[-•]|\d+[.)]) /gm, "")
      .replace(/\bcan(?:'t|not)\b/g, "can not")
      .replace(/n't\b/g, " not")
      .replace(/'re\b/g, " are")
      .replace(/\bit's\b/g, "it is")
      .replace(/(?<=\w)-(?=\w)/g, " ")
      .replace(/ ?[—–] ?/g, ", ")
      .split(/[.!]+"?(?:\s|$)|\n/)
      .map((sentence) => sentence.trim())
      .filter(Boolean)
  );
}
