import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import type { Files } from "../../files.ts";
import type { Grader } from "../../runner/grader.ts";
import { Assessor } from "./assessor.ts";
import { type Changes, changesOf } from "./changes.ts";
import { closeMatchesOf } from "./close-matches.ts";
import { renderGradebook } from "./gradebook.ts";
import { markLearner } from "./mark-learner.ts";
import { type ClassPageRenderer, classPageParts } from "./page-data.ts";
import type { ClassPlan } from "./plan.ts";
import { writeRecord } from "./results/record.ts";
import { verdictsKey } from "./results/store.ts";
import type { Row } from "./row.ts";
import type { Standing } from "./standing.ts";

export const UPLOAD_FILE = "upload.csv";

export interface ClassRequest extends ClassPlan {
  jobs: number;
  renderPage: ClassPageRenderer;
  signal?: AbortSignal;
  /** Called as each learner is done, in no fixed order. */
  onRow?(row: Row, reused: number): void;
}

export interface ClassOutcome {
  /** In the order of the plan's learners. */
  rows: Row[];
  /** How many verdicts came from an earlier run. */
  reused: number;
  /** How many marks are in upload.csv. */
  uploaded: number;
  changes: Changes;
}

/** Writes each learner's reports as they come, and then the gradebooks and the page. */
export async function gradeClass(grader: Grader, request: ClassRequest): Promise<ClassOutcome> {
  const { learners, roster, scheme, results, store, record, renderPage } = request;
  const standings = learners.map(request.standingOf);
  const { rows: marked, reused } = await markAll(grader, standings, request);
  const workOf = ({ work }: Row): Files | undefined => (work ? store.work(work) : undefined);
  // Every desk of an exam is the reference's code.
  const compared = request.exam ? [] : marked;
  const { matches, reference, texts } = await closeMatchesOf(compared, scheme, workOf);
  const rows = marked.map((row, index) => ({ ...row, closeMatch: texts[index] }));

  const enrolled = rows.filter(({ isExcused }, index) => learners[index]?.person && !isExcused);
  const marks = new Map(enrolled.flatMap(({ id, mark }) => (mark ? [[id, mark] as const] : [])));
  if (roster) results.write(UPLOAD_FILE, [roster.filledIn(marks)]);
  results.write("gradebook.csv", [renderGradebook(rows, scheme)]);
  const parts = classPageParts({ ...request, rows, matches, reference, workOf }, results.dir);
  results.write("report.html", renderPage(parts));
  results.removeStale();

  const changes = changesOf(rows, standings, request);
  writeRecord(results.dir, { ...record, given: changes.given });
  const inUse = [
    ...record.attempts.map((attempt) => ({ attempt, work: attempt.work })),
    ...standings.flatMap(({ counted }) => counted ?? []),
  ];
  store.keepOnly(
    new Set(
      inUse.flatMap(({ attempt, work }) => [
        attempt.inherited,
        work,
        work && verdictsKey(attempt.sender.id, work),
      ]),
    ),
  );
  return { rows, reused, uploaded: marks.size, changes };
}

async function markAll(
  grader: Grader,
  standings: Standing[],
  request: ClassRequest,
): Promise<Pick<ClassOutcome, "rows" | "reused">> {
  const { learners, scheme, store, jobs, onRow } = request;
  const giveUp = new AbortController();
  const signal = AbortSignal.any([giveUp.signal, ...(request.signal ? [request.signal] : [])]);
  setMaxListeners(0, signal);
  const assessor = new Assessor(grader, scheme, store, signal, request.exam);
  const limit = pLimit(jobs);
  const running = learners.map((learner, index) =>
    limit(async () => {
      signal.throwIfAborted();
      const row = await markLearner(learner, standings[index] as Standing, assessor, request);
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
  return { rows, reused: assessor.reused };
}
