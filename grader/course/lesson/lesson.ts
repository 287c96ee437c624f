import type { Token } from "markdown-it";
import { blocksOf, tokensOf } from "./syntax.ts";

export interface Section {
  title: string;
  /** From the line `_About N minutes._` under its heading. */
  minutes?: number;
  /** What follows the heading and that line. */
  tokens: Token[];
}

export interface Stage extends Section {
  /** As its heading has it. */
  number: number;
}

/** A README, cut at its stages. Its own `tokens` are its introduction, or all of it if it has none. */
export interface Lesson extends Section {
  stages: Stage[];
  /** The sections after the last stage. */
  closing: Token[];
}

const STAGE_HEADING = /^Stage\s+(\d+)\b[\s:.–—-]*(.*)$/i;
const MINUTES = /^[_*]About\s+(\d+)\s+minutes?\b(.*)[_*]$/is;

export function parseLesson(markdown: string): Lesson {
  const lesson: Lesson = { title: "", tokens: [], stages: [], closing: [] };
  let section: Section = lesson;
  for (const block of blocksOf(tokensOf(markdown))) {
    const [{ tag }, { content: text = "" } = {}] = block;
    const [, number, title = ""] = (tag === "h2" && STAGE_HEADING.exec(text)) || [];
    const [, minutes, remark = ""] = (section.tokens.length === 0 && MINUTES.exec(text)) || [];
    if (tag === "h1" && !lesson.title) {
      lesson.title = text;
    } else if (number) {
      // What looked like the lesson's closing was more of the stage before.
      section.tokens.push(...lesson.closing.splice(0));
      const stage = { number: Number(number), title: title || text, tokens: [] };
      lesson.stages.push(stage);
      section = stage;
    } else if (section !== lesson && (tag === "h2" || lesson.closing.length > 0)) {
      lesson.closing.push(...block);
    } else {
      if (minutes) section.minutes = Number(minutes);
      if (!minutes || /\w/.test(remark)) section.tokens.push(...block);
    }
  }
  return lesson;
}
