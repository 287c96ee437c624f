import type { Step } from "../../course/course.ts";
import { currentCourse } from "../../course/course.ts";
import { selectSteps } from "../../course/select-steps.ts";
import { UsageError } from "../../errors.ts";
import { decides } from "../../protocol/report.ts";
import type { OpenLab } from "../labs/open-lab.ts";

export const DEFAULT_POINTS = 10;

/** What is graded, how, and what it is worth. */
export interface Scheme {
  title?: string;
  /** In course order. */
  steps: StepScheme[];
  /** The instructor's own. */
  labs?: OpenLab[];
  strict: boolean;
  isolated: boolean;
  /** A handout has stand-ins for the assigned steps too. */
  standIns?: boolean;
  /** The ids of the steps whose drills a handout has. */
  drills?: string[];
  seed?: number;
  /** When work is due, on the platform's clock: "2026-10-14 23:59:59". */
  due?: string;
  /** The percentage of its marks that late work loses. */
  latePenalty?: number;
  /** When Gradescope shows a learner the marks and messages. */
  visibility?: Visibility;
}

export type Visibility = "visible" | "after_due_date" | "after_published";

export interface StepScheme {
  step: Step;
  points: number;
  /** By check id, where the course file gives one. */
  weights: Record<string, number>;
}

export interface SchemeFlags {
  course?: string;
  strict?: boolean;
  isolated?: boolean;
  seed?: number;
}

export function defaultSteps(steps: Step[]): StepScheme[] {
  return steps.map((step) => ({ step, points: DEFAULT_POINTS, weights: {} }));
}

/** The course file, if there is one, with the command line laid over it. */
export async function schemeFor(stepArgs: string[], flags: SchemeFlags): Promise<Scheme> {
  const base: Scheme =
    flags.course === undefined
      ? {
          steps: defaultSteps(selectSteps(stepArgs)),
          strict: false,
          isolated: false,
          labs: ownLabs(),
        }
      : await (await import("./course-file.ts")).readCourseFile(flags.course);
  return {
    ...base,
    steps:
      stepArgs.length > 0 ? selectSteps(stepArgs).map((step) => partFor(step, base)) : base.steps,
    strict: flags.strict ?? base.strict,
    isolated: flags.isolated ?? base.isolated,
    seed: flags.seed ?? base.seed,
  };
}

/** A check's share of its step: as given, else 1 if it decides the step and is marked, else 0. */
export function weightOf(
  check: { id: string; required: boolean; unmarked?: true },
  { weights }: StepScheme,
  strict: boolean,
): number {
  return weights[check.id] ?? Number(decides(check, strict) && !check.unmarked);
}

/** Those of the handout that the command is run in. */
function ownLabs(): OpenLab[] {
  return [...currentCourse().ownLabs.values()].map((lab) => ({ lab, solution: new Map() }));
}

function partFor(step: Step, { steps }: Scheme): StepScheme {
  const part = steps.find((candidate) => candidate.step === step);
  if (part) return part;
  const listed = steps.map((candidate) => candidate.step.id).join(", ");
  throw new UsageError(`The course file does not list ${step.id}. It lists ${listed}.`);
}
