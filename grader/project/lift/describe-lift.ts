// What was taken, stood in for and left behind, for the terminal and for the project's README.
import { currentCourse, labelOf, type Step, shortName, stepOfPath } from "../../course/course.ts";
import { solutionsRoot } from "../../paths.ts";
import type { Choice } from "./choose-desk.ts";
import { isHandedOut } from "./desk-code.ts";
import { FEATURES, has } from "./desks.ts";
import { isUnfinished } from "./learner-files.ts";
import { CASES, type Gathered, TEST } from "./project-files.ts";

export type Section = [heading: string, lines: string[]];

export function describeLift(choice: Choice, gathered: Gathered): Section[] {
  const { code } = gathered;
  const lacking = Object.values(FEATURES).filter((feature) => !has(choice.desk, feature));
  const compiled = solutionsRoot() ? "" : " (minified, with no types: this is a handout)";
  const sections: Section[] = [
    ["Taken", takenLines(choice, gathered)],
    [
      "Stood in for by the provided solution",
      inOrder([...code.standIns]).map((step) => labelOf(step) + compiled),
    ],
    ["Left behind", leftLines(choice, gathered)],
    [
      "Still throws a TODO",
      [...code.files].filter((file) => isUnfinished(...file)).map(([path]) => path),
    ],
    ["This desk lacks", lacking.map(({ text }) => text)],
  ];
  return sections.filter(([, lines]) => lines.length > 0);
}

function takenLines({ desk }: Choice, { code, tested }: Gathered): string[] {
  const work = [...code.taken].filter((path) => {
    return !isHandedOut(path, code.files.get(`desk/${path}`) as Buffer);
  });
  const lines = byStep(work).map(([step, paths]) => `${headOf(step)}: ${namesOf(paths)}`);
  if (tested && work.some((path) => TEST.test(path))) {
    const served = tested === desk.step ? "" : ", and not against the server";
    lines.push(
      `\`npm test\` runs your tests against ${labelOf(tested).toLowerCase()}'s desk${served}.`,
    );
  }
  if (work.includes(CASES)) lines.push("`npm run eval` sends your eval cases to the server.");
  return lines;
}

function leftLines({ desk, failures, started }: Choice, { left }: Gathered): string[] {
  const unused = [...left].flatMap(([path, reason]) => (reason ? [] : path));
  const why = (step: Step | undefined): string => {
    const isOtherDesk = step !== desk.step && started.some((one) => one.step === step);
    if (!step || !isOtherDesk) return "";
    const flag = `\`--desk ${shortName(step)}\``;
    if (failures.has(step))
      return ` It fails the check ${failures.get(step)}. ${flag} lifts it anyway.`;
    return step.core || desk.server === "go-live" ? "" : ` ${flag} lifts this desk instead.`;
  };
  return [
    ...byStep(unused).map(([step, paths]) => `${headOf(step)}: ${namesOf(paths)}.${why(step)}`),
    ...[...left].flatMap(([path, reason]) => (reason ? `${path}: ${reason}.` : [])),
  ];
}

function inOrder(steps: Step[]): Step[] {
  const order = currentCourse().steps;
  return [...new Set(steps)].sort((a, b) => order.indexOf(a) - order.indexOf(b));
}

function byStep(paths: string[]): [Step | undefined, string[]][] {
  return [...inOrder(paths.flatMap((path) => stepOfPath(path) ?? [])), undefined]
    .map((step): [Step | undefined, string[]] => [
      step,
      paths.filter((path) => stepOfPath(path) === step),
    ])
    .filter(([, own]) => own.length > 0);
}

function headOf(step: Step | undefined): string {
  return step ? labelOf(step) : "Other files";
}

function namesOf(paths: string[]): string {
  const nameOf = (path: string): string =>
    stepOfPath(path) ? path.replace(/^(extras\/)?[^/]+\//, "") : path;
  return paths.map(nameOf).sort().join(", ");
}
