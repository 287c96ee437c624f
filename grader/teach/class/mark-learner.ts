// One learner's row and reports: the attempt that counts, then lateness and the overrides.
import { REPORT_VERSION } from "../../protocol/report.ts";
import { renderFeedback } from "../marks/feedback.ts";
import { renderJson, renderMarkedJson } from "../marks/formats.ts";
import { hasMark } from "../marks/marks.ts";
import type { Scheme } from "../marks/scheme.ts";
import { adjusted } from "./adjusted.ts";
import type { Assessment, Assessor } from "./assessor.ts";
import type { Learner } from "./learners.ts";
import { OVERRIDES_FILE } from "./overrides.ts";
import type { ClassPlan } from "./plan.ts";
import { marksOfRow, type Row, reportPath } from "./row.ts";
import type { Standing } from "./standing.ts";

export async function markLearner(
  learner: Learner,
  standing: Standing,
  assessor: Assessor,
  plan: ClassPlan,
): Promise<Row> {
  const { scheme, results, roster } = plan;
  const { name, id, person, attempts, team } = learner;
  const {
    counted,
    lateness: { isLate },
  } = standing;
  const { status, report: earned, note } = await assess(learner, standing, assessor, plan);
  const awaitsTotal = stepsMakeNoTotal(status, learner, standing, scheme);
  const override =
    standing.override && awaitsTotal ? { ...standing.override, steps: {} } : standing.override;
  const doubts = [...(counted?.remarks ?? []), ...earned.marks.remarks];
  const remarks = [...whichCounted(learner, standing), ...doubts];
  const report = adjusted(
    { ...earned, marks: { ...earned.marks, remarks } },
    { isLate, latePenalty: scheme.latePenalty, override },
  );

  const isFault = status === "error" && !hasMark(report);
  const json = isFault
    ? renderJson({ version: REPORT_VERSION, error: report.problem })
    : renderMarkedJson(report);
  results.write(reportPath(learner, "json"), [json]);
  results.write(reportPath(learner, "txt"), [renderFeedback(report, scheme, name)]);

  const isExcused = person && roster?.isExcused(id);
  const reasons = [
    report.problem,
    ...learner.notes,
    isExcused && `The roster has "${roster?.cellOf(id)}" for them, which upload.csv leaves alone.`,
    ...(counted?.work ? emailNotes(learner, standing) : []),
    counted?.attempt.sender.note,
    note,
    awaitsTotal && "Their override's `steps` applies once that is settled.",
    ...doubts,
  ];
  return {
    ...{ name, id, status, isLate, isExcused, team },
    source: counted?.attempt.sender.source ?? "",
    reason: reasons.filter(Boolean).join(" "),
    work: counted?.work,
    attempt: counted?.number,
    attempts: attempts.map(({ sender, seenOn, refusal }) => ({
      source: sender.source,
      seenOn,
      problem: refusal?.message,
    })),
    ...marksOfRow(report, Object.keys(override?.steps ?? {})),
  };
}

async function assess(
  learner: Learner,
  { counted, lateness }: Standing,
  assessor: Assessor,
  plan: ClassPlan,
): Promise<Assessment> {
  if (!counted) {
    return learner.notes.size > 0
      ? assessor.unmarked("unmatched", "No work could be matched to this learner.")
      : assessor.unmarked("missing", "Nothing was handed in.");
  }
  const assessment = await assessor.assess(
    counted,
    plan.gradingOf(learner),
    plan.candidateOf(learner.id),
  );
  return lateness.doubt && assessment.status === "graded"
    ? assessor.unmarked("pending", lateness.doubt)
    : assessment;
}

/** An appeal on one step must not turn a mark that is not known yet into a zero for the others. */
function stepsMakeNoTotal(
  status: Row["status"],
  { attempts }: Learner,
  { override, lateness }: Standing,
  scheme: Scheme,
): boolean {
  const count = Object.keys(override?.steps ?? {}).length;
  if (count === 0 || override?.score !== undefined) return false;
  const isUnsettled =
    ["pending", "error"].includes(status) ||
    (["ambiguous", "held"].includes(status) && attempts.length > 1);
  return isUnsettled && (count < scheme.steps.length || lateness.doubt !== undefined);
}

function whichCounted(
  { attempts, team, ofTeam }: Learner,
  { counted, override }: Standing,
): string[] {
  if (!counted || counted.refusal) return [];
  const { attempt, number } = counted;
  const chosen = override?.attempt === undefined ? "" : ", as your instructor chose";
  return [
    ...(ofTeam.has(attempt) ? [`This is the work of your team, ${team}.`] : []),
    ...(attempts.length > 1
      ? [`Attempt ${number} of ${attempts.length} counts${chosen}: ${attempt.sender.source}`]
      : []),
  ];
}

/** What only the instructor can know of work that did not come through the platform. */
function emailNotes(
  { team, ofTeam }: Learner,
  { counted, lateness }: Standing,
): (string | false | undefined)[] {
  const source = counted?.attempt.sender.source;
  return [
    lateness.isAssumed &&
      `${source} has no time, and counts as on time. Set \`late\` in ${OVERRIDES_FILE} to decide.`,
    team &&
      counted &&
      !ofTeam.has(counted.attempt) &&
      `${source} counts for them alone. To mark all of ${team} on it, name it after the team.`,
  ];
}
