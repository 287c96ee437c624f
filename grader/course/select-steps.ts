import { UsageError } from "../errors.ts";
import {
  ALL_STEPS,
  CORE_STEPS,
  EXTRAS,
  folderOf,
  MAIN_STEPS,
  type Step,
  shortName,
} from "./course.ts";

/** The steps that the arguments name, in course order. No arguments means the main steps. */
export function selectSteps(args: string[]): Step[] {
  if (args.length === 0) return MAIN_STEPS;
  const chosen = new Set(args.flatMap(stepsNamedBy));
  return ALL_STEPS.filter((step) => chosen.has(step));
}

/** For commands that work on a single step. */
export function selectStep(arg: string): Step {
  const [step, ...others] = stepsNamedBy(arg);
  if (!step || others.length > 0) throw new UsageError(`Name one step, not "${arg}".`);
  return step;
}

function stepsNamedBy(arg: string): Step[] {
  // Tab completion gives "steps/04-guardrail/".
  const name = arg
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/^(\.\/)?steps\/|\/$/g, "");
  if (name === "extras") return EXTRAS;

  const range = /^(\d+)(?:-(\d+))?$/.exec(name);
  if (range) {
    const first = Number(range[1]);
    const last = Number(range[2] ?? first);
    const isValid = first >= 1 && first <= last && last <= CORE_STEPS.length;
    if (isValid) return CORE_STEPS.slice(first - 1, last);
  }
  const step = ALL_STEPS.find((candidate) =>
    [candidate.id, folderOf(candidate), candidate.id.replace(/^\d+-/, "")].includes(name),
  );
  if (step) return [step];
  throw new UsageError(`There is no step "${arg}". The steps are:\n${validSteps()}`);
}

function validSteps(): string {
  return [
    ...CORE_STEPS.map((step) => `  ${shortName(step)}  ${step.id}`),
    "A range such as 1-4 works too, and so does `extras` or one of the labs:",
    ...EXTRAS.map((step) => `  ${step.id}`),
  ].join("\n");
}
