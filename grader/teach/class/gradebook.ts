import { stringify } from "csv-stringify/sync";
import { percentOf } from "../marks/marks.ts";
import type { Scheme } from "../marks/scheme.ts";
import { type Row, stepsPassed } from "./row.ts";

/** A row for each learner. Instructors script against the columns: add to them, and keep these. */
export function renderGradebook(rows: Row[], { steps }: Scheme): string {
  const ids = steps.map(({ step }) => step.id);
  const records = rows.map((row) => ({
    name: row.name,
    score: row.mark?.score,
    out_of: row.mark?.outOf,
    percent: row.mark && percentOf(row.mark),
    steps_passed: row.mark && stepsPassed(row),
    ...Object.fromEntries(ids.map((id, index) => [id, row.steps[index]?.score])),
    status: row.status,
    reason: row.reason,
    source: row.source,
    id: row.id,
    late: row.isLate ? "late" : "",
    late_penalty: row.penalty || undefined,
    overridden: row.isOverridden ? "yes" : "",
    comment: row.comment,
    attempt: row.attempt,
    attempts: row.attempts.length,
    team: row.team,
    close_match: row.closeMatch,
  }));
  return stringify(records, {
    header: true,
    // Without the mark, Excel reads accents in the system's own encoding.
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_match: /[;\r\n]/,
  });
}
