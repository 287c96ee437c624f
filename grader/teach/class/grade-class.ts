import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import { shortLine } from "../../../fixtures/text.ts";
import { messageOf } from "../../errors.ts";
import { type Files, readFiles } from "../../files.ts";
import { REFERENCE_ROOT } from "../../paths.ts";
import { REPORT_VERSION } from "../../protocol/report.ts";
import type { Grader } from "../../runner/grader.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { renderFeedback } from "../marks/feedback.ts";
import { renderJson, renderMarkedJson } from "../marks/formats.ts";
import { hasMark } from "../marks/marks.ts";
import { type Assessment, Assessor } from "./assessor.ts";
import { renderGradebook } from "./gradebook.ts";
import type { Learner } from "./learners.ts";
import { findMatches } from "./matches/matches.ts";
import { adjusted, OVERRIDES_FILE } from "./overrides.ts";
import { type ClassPageRenderer, classPageParts } from "./page-data.ts";
import type { ClassPlan } from "./plan.ts";
import { marksOfRow, type Row, reportPath } from "./row.ts";

const MAX_FAULT_CHARS = 500;
export const UPLOAD_FILE = "upload.csv";

export interface ClassRequest extends ClassPlan {
  jobs: number;
  renderPage: ClassPageRenderer;
  signal?: AbortSignal;
  /** Called as each learner is done, in no fixed order. */
  onRow?(row: Row, reused: number): void;
}

export interface ClassOutcome {
  rows: Row[];
  /** How many verdicts came from an earlier run. */
  reused: number;
  /** How many marks are in upload.csv. */
  uploaded: number;
  /** How many learners have a close match. */
  flagged: number;
}

/** Writes each learner's reports as they come, and then the gradebooks and the page. */
export async function gradeClass(grader: Grader, request: ClassRequest): Promise<ClassOutcome> {
  const { learners, roster, scheme, results, jobs, onRow } = request;
  const giveUp = new AbortController();
  const signal = AbortSignal.any([giveUp.signal, ...(request.signal ? [request.signal] : [])]);
  setMaxListeners(0, signal);
  const assessor = new Assessor(grader, scheme, results.kept, signal);

  const limit = pLimit(jobs);
  const running = learners.map((learner) =>
    limit(async () => {
      signal.throwIfAborted();
      const assessment = await assessor
        .assess(learner, request.gradingOf(learner))
        .catch((error) => {
          signal.throwIfAborted();
          const cause = shortLine(plainText(messageOf(error)), MAX_FAULT_CHARS);
          return assessor.unmarked(
            "error",
            `The grader itself failed, so there is no mark yet: ${cause}`,
          );
        });
      const row = {
        ...publish(learner, assessment, request),
        work: assessor.records.get(learner)?.work,
      };
      onRow?.(row, assessor.reused);
      return row;
    }),
  );
  const rows = await Promise.all(running).catch(async (error) => {
    // Only an interruption or results that cannot be written get here. Each job removes its own files.
    giveUp.abort(error);
    await Promise.allSettled(running);
    throw error;
  });

  const enrolled = rows.filter((_, index) => learners[index]?.person);
  const marks = new Map(enrolled.flatMap(({ id, mark }) => (mark ? [[id, mark] as const] : [])));
  if (roster) results.write(UPLOAD_FILE, [roster.filledIn(marks)]);
  results.write("gradebook.csv", [renderGradebook(rows, scheme)]);
  const flagged = await writePage(rows, request);
  results.removeStale();
  results.kept.keepOnly([...assessor.records.values()]);
  return { rows, reused: assessor.reused, uploaded: marks.size, flagged };
}

/** Gives how many learners have a close match. */
async function writePage(rows: Row[], request: ClassRequest): Promise<number> {
  const { scheme, results, strays, renderPage } = request;
  const workOf = ({ work }: Row): Files | undefined => (work ? results.kept.work(work) : undefined);
  function* works(): Iterable<Files | undefined> {
    for (const row of rows) yield row.status === "graded" ? workOf(row) : undefined;
  }
  const solutions = [
    readFiles(REFERENCE_ROOT),
    ...(scheme.labs ?? []).map(({ solution }) => solution),
  ];
  const reference: Files = new Map(solutions.flatMap((files) => [...files]));
  const steps = scheme.steps.map(({ step }) => step);
  const matches = await findMatches(works(), steps, reference);
  const parts = classPageParts({ rows, scheme, strays, matches, reference, workOf }, results.dir);
  results.write("report.html", renderPage(parts));
  return new Set(matches.flatMap(({ rowNumber, otherRow = rowNumber }) => [rowNumber, otherRow]))
    .size;
}

/** Applies lateness and overrides, writes the learner's two reports, and gives their row. */
function publish(learner: Learner, assessment: Assessment, plan: ClassPlan): Row {
  const { scheme, results, roster } = plan;
  const { name, id, person, sender } = learner;
  const { status, note } = assessment;
  const override = plan.overrides.get(learner);
  const isLate = override?.late ?? wasLate(learner, scheme.due);
  const report = adjusted(assessment.report, { isLate, latePenalty: scheme.latePenalty, override });

  const isFault = status === "error" && !hasMark(report);
  const json = isFault
    ? renderJson({ version: REPORT_VERSION, error: report.problem })
    : renderMarkedJson(report);
  results.write(reportPath(learner, "json"), [json]);
  results.write(reportPath(learner, "txt"), [renderFeedback(report, scheme, name)]);

  const stranger =
    roster &&
    !person &&
    `${sender?.source} matches nobody in the roster, so it is not in ${UPLOAD_FILE}.`;
  const isInDoubt =
    scheme.latePenalty && sender && person?.unreadStatus && override?.late === undefined;
  const doubt =
    isInDoubt &&
    `The roster says "${person.unreadStatus}". Set \`late\` to true or false in ${OVERRIDES_FILE}.`;
  const reasons = [
    report.problem,
    stranger,
    doubt,
    sender?.note,
    note,
    ...assessment.report.marks.remarks,
  ];
  const reason = reasons.filter(Boolean).join(" ");
  return { name, id, source: sender?.source ?? "", status, reason, isLate, ...marksOfRow(report) };
}

/** Canvas says so in the download and Moodle in the roster. Blackboard gives only the time. */
function wasLate({ sender, person }: Learner, due: string | undefined): boolean {
  if (sender?.time !== undefined) return due !== undefined && sender.time > due;
  return sender !== undefined && Boolean(sender.late ?? person?.late);
}
