import { formatMark, type MarkedReport, round, totalOf } from "../marks/marks.ts";
import type { Override } from "./overrides.ts";

/** In order: the instructor's marks for steps, the penalty for lateness, the instructor's total. */
export function adjusted(
  report: MarkedReport,
  {
    isLate,
    latePenalty = 0,
    override,
  }: { isLate: boolean; latePenalty?: number; override?: Override },
): MarkedReport {
  const steps = { ...report.marks.steps };
  const remarks = [...report.marks.remarks];
  const was = (score: number): string => (report.problem ? "" : `, in place of ${score}`);
  let overridden: true | undefined;
  for (const [id, score] of Object.entries(override?.steps ?? {})) {
    const mark = steps[id];
    if (!mark) continue;
    steps[id] = { ...mark, score };
    remarks.push(
      `Your instructor set ${id} to ${formatMark({ ...mark, score })}${was(mark.score)}.`,
    );
    overridden = true;
  }

  const total = totalOf(Object.values(steps));
  const penalty = isLate ? round((total.score * latePenalty) / 100) : 0;
  if (isLate) {
    remarks.push(
      `Handed in late${penalty > 0 ? `, which costs ${latePenalty}% of ${total.score}: ${penalty}` : ""}.`,
    );
  }
  total.score = round(total.score - penalty);
  if (override?.score !== undefined) {
    remarks.push(`Your instructor set the total to ${override.score}${was(total.score)}.`);
    total.score = override.score;
    overridden = true;
  }
  const comment = override?.comment ?? undefined;
  return { ...report, marks: { ...total, steps, remarks, penalty, comment, overridden } };
}
