import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import type { Grader } from "../../runner/grader.ts";
import { renderGradebook } from "./gradebook.ts";
import { Marker, type MarkerOptions } from "./marker.ts";
import { type ClassPageRenderer, classPageParts } from "./page-data.ts";
import type { Roster } from "./roster.ts";
import type { Row } from "./row.ts";

export interface ClassRequest extends MarkerOptions {
  roster: Roster;
  jobs: number;
  renderPage: ClassPageRenderer;
  /** Called as each submission is done, in no fixed order. */
  onRow?(row: Row, reused: number): void;
}

export interface ClassOutcome {
  rows: Row[];
  /** How many verdicts came from an earlier run. */
  reused: number;
}

/** Writes each submission's reports as they come, and then the gradebook and the page. */
export async function gradeClass(grader: Grader, request: ClassRequest): Promise<ClassOutcome> {
  const { roster, scheme, results, jobs, onRow } = request;
  const giveUp = new AbortController();
  const signal = AbortSignal.any([giveUp.signal, ...(request.signal ? [request.signal] : [])]);
  setMaxListeners(0, signal);
  const marker = new Marker(grader, { ...request, signal });

  const limit = pLimit(jobs);
  const running = roster.submissions.map((submission) =>
    limit(async () => {
      const row = await marker.mark(submission);
      onRow?.(row, marker.reused);
      return row;
    }),
  );
  const rows = await Promise.all(running).catch(async (error) => {
    // Only an interruption or results that cannot be written get here. Each job removes its own files.
    giveUp.abort(error);
    await Promise.allSettled(running);
    throw error;
  });

  results.write("gradebook.csv", [renderGradebook(rows, scheme)]);
  const parts = classPageParts({ rows, scheme, strays: roster.strays }, results.dir);
  results.write("report.html", request.renderPage(parts));
  results.removeStale();
  return { rows, reused: marker.reused };
}
