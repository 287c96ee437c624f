// A fixed bug earns its step's points. A check that passed on the desk as it was handed out must still pass.
import { labelOf, stepById } from "../../course/course.ts";
import type { Report } from "../../protocol/report.ts";
import { type MarkedReport, round, type StepMarks, totalOf } from "../marks/marks.ts";
import { DEFAULT_POINTS, type Scheme } from "../marks/scheme.ts";
import type { ExamKey } from "./key.ts";

/** Of a step's points, however many of its checks are broken. */
const COST_OF_A_BREAK = 0.5;

/** The exam's steps, with the course's points where it has any for them. Every check counts. */
export function examScheme(base: Scheme, { stepIds }: ExamKey): Scheme {
  const steps = stepIds.map(stepById).map((step) => {
    const { points = DEFAULT_POINTS } = base.steps.find((part) => part.step === step) ?? {};
    return { step, points, weights: {} };
  });
  return { ...base, title: base.title ?? "Debugging exam", steps, strict: true, isolated: false };
}

/** `caught` has, by step id, the checks that the step's bug fails. */
export function markExam(
  report: Report,
  scheme: Scheme,
  caught: Record<string, string[]>,
  remarks: string[],
): MarkedReport {
  const parts = scheme.steps.map(({ step, points }) => {
    const { checks = [] } = report.steps.find(({ id }) => id === step.id) ?? {};
    const failing = checks.filter(({ status }) => status !== "passed").map(({ id }) => id);
    const broken = failing.filter((id) => !caught[step.id]?.includes(id));
    const isFixed = failing.length === broken.length;
    const basis = [isFixed ? "The reported bug is fixed." : "The reported bug is not fixed."];
    const outOf = round(points);
    const marks = { score: isFixed ? outOf : 0, outOf, checks: {}, exam: { isFixed, basis } };
    return { step, broken, marks: marks satisfies StepMarks };
  });

  for (const part of parts.filter(({ broken }) => broken.length > 0)) {
    let owed = round(part.marks.outOf * COST_OF_A_BREAK);
    part.marks.exam.basis.push(
      `A new break costs up to ${owed}. These passed on the desk as it was handed out: ${part.broken.join(", ")}.`,
    );
    // No step goes below zero, so the others pay what this one cannot.
    for (const { step, marks } of new Set([part, ...parts])) {
      const cost = Math.min(owed, marks.score);
      marks.score = round(marks.score - cost);
      owed = round(owed - cost);
      if (cost > 0 && step !== part.step)
        marks.exam.basis.push(
          `The break in ${labelOf(part.step).toLowerCase()} costs ${cost} here.`,
        );
    }
  }
  const steps = Object.fromEntries(parts.map(({ step, marks }) => [step.id, marks]));
  return { ...report, marks: { ...totalOf(Object.values(steps)), steps, remarks } };
}
