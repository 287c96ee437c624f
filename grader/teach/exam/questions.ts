// What to ask a learner about their own desk. It is for the instructor's page, and never for feedback.
import { shorten } from "../../../fixtures/text.ts";
import { folderOf, labelOf, stepById } from "../../course/course.ts";
import type { Files } from "../../files.ts";
import { type Desk, diffOf } from "../drills/desk.ts";
import type { MarkedReport } from "../marks/marks.ts";
import { bugsOf, type Candidate, type ExamKey, handedDesk } from "./key.ts";

const MAX_QUESTIONS = 3;
const MAX_CHARS = 20_000;
const MAX_DIFF_CHARS = 4_000;

export interface Question {
  /** The step, and the complaint's title. */
  about: string;
  isFixed: boolean;
  bug: string;
  /** What the learner did to that step, as a diff. */
  change: string;
  ask: string;
  answer: string;
}

/** Fixed bugs come first, since those are the marks that the questions confirm. */
export function questionsFor(
  key: ExamKey,
  candidate: Candidate,
  work: Files,
  { marks }: MarkedReport,
): Question[] {
  const handed = Object.entries(handedDesk(key, candidate));
  const questions = bugsOf(key, candidate).map(({ stepId, title, explanation, ask, answer }) => {
    const step = stepById(stepId);
    const [before, after] = [handed, [...work]].map((files) => textsIn(folderOf(step), files));
    const change = shorten(diffOf(before ?? {}, after ?? {}), MAX_DIFF_CHARS);
    const isFixed = Boolean(marks.steps[stepId]?.exam?.isFixed);
    return { about: `${labelOf(step)}: ${title}`, isFixed, bug: explanation, change, ask, answer };
  });
  return questions.sort((a, b) => Number(b.isFixed) - Number(a.isFixed)).slice(0, MAX_QUESTIONS);
}

function textsIn(folder: string, files: [string, string | Buffer][]): Desk {
  const own = files.filter(([path]) => path.startsWith(`${folder}/`));
  const textOf = (content: string | Buffer): string =>
    new TextDecoder().decode(Buffer.from(content)).slice(0, MAX_CHARS).replaceAll("\r\n", "\n");
  return Object.fromEntries(own.map(([path, content]) => [path, textOf(content)]));
}
