// What a run has changed since the last one, and why.
import { formatMark, type Mark } from "../marks/marks.ts";
import { hashOf } from "./attempts/hash.ts";
import { groupBy } from "./names/names.ts";
import type { ClassPlan } from "./plan.ts";
import type { Basis, GivenMark } from "./results/record-shape.ts";
import type { Row } from "./row.ts";
import type { Standing } from "./standing.ts";

export interface Changes {
  /** To be stored for the next run. */
  given: GivenMark[];
  /** A line for each mark that changed. Undefined on a first run. */
  marks?: string[];
  /** A line for each mark in the export that upload.csv disagrees with, and never put there. */
  entered: string[];
  /** Those who have new work under an override that was set for their earlier work. */
  outdatedOverrides: string[];
}

/** `rows` and `standings` are in the order of the plan's learners. */
export function changesOf(
  rows: Row[],
  standings: Standing[],
  { record, roster, learners }: ClassPlan,
): Changes {
  const { title: _, labs: __, ...rules } = record.assignment ?? {};
  const assignment = hashOf(JSON.stringify(rules));
  const earlier = pairedWith(rows, record.given ?? []);
  const changes: Required<Changes> = { given: [], marks: [], entered: [], outdatedOverrides: [] };
  for (const [index, row] of rows.entries()) {
    const { id, name, mark, source, work, isLate = false } = row;
    const before = earlier[index];
    const { comment: _, ...override } = standings[index]?.override ?? { steps: {} };
    const basis = {
      source,
      work,
      attempts: row.attempts.length,
      isLate,
      override: JSON.stringify(override),
      assignment,
    };
    if (textOf(before?.mark) !== textOf(mark)) {
      changes.marks.push(
        `${name}: from ${textOf(before?.mark)} to ${textOf(mark)}. ${whyChanged(row, basis, before)}`,
      );
    }
    const was = before?.basis;
    const isDecided = row.isOverridden || (override.attempt ?? override.late) !== undefined;
    if (
      isDecided &&
      was?.override === basis.override &&
      (was.work !== work || was.attempts < basis.attempts)
    )
      changes.outdatedOverrides.push(name);

    const sheet = learners[index]?.person && !row.isExcused ? roster : undefined;
    const score = mark && sheet?.scaled(mark);
    const wasUploaded = before?.basis
      ? before.uploaded
      : [before?.mark && sheet?.scaled(before.mark)];
    const uploaded = [...new Set([...wasUploaded, score])].filter((each) => each !== undefined);
    const cell = sheet?.cellOf(id) ?? "";
    const entered = Number.parseFloat(cell.replace(",", "."));
    if (!Number.isNaN(entered) && (score === undefined ? source : !uploaded.includes(entered))) {
      changes.entered.push(
        `${name}: ${cell} ${score === undefined ? "stays, as there is no mark here" : `becomes ${score}`}.`,
      );
    }
    changes.given.push({ id, name, mark, uploaded, basis });
  }
  const paired = new Set(earlier);
  for (const gone of (record.given ?? []).filter((each) => each.mark && !paired.has(each))) {
    changes.marks.push(
      `${gone.name}: from ${textOf(gone.mark)} to no row. The work is now in another row, or was pruned.`,
    );
  }
  return { ...changes, marks: record.given && changes.marks };
}

/** By id and name, or else by an id that no other row has. */
function pairedWith(rows: Row[], given: GivenMark[]): (GivenMark | undefined)[] {
  const [before, now] = [groupBy(given, ({ id }) => id), groupBy(rows, ({ id }) => id)];
  return rows.map(({ id, name }) => {
    const alike = before.get(id);
    const isSole = alike?.length === 1 && now.get(id)?.length === 1;
    return alike?.find((each) => isSole || each.name === name);
  });
}

function textOf(mark: Mark | undefined): string {
  return mark ? formatMark(mark) : "no mark";
}

function whyChanged(row: Row, now: Basis, before: GivenMark | undefined): string {
  if (!row.mark) return row.reason;
  const counts = `Attempt ${row.attempt} counts now: ${row.source}.`;
  const was = before?.basis;
  if (!was && before?.mark)
    return `An earlier release gave the last mark. ${row.source && counts}`.trim();
  if (!was) return row.source ? counts : "Its override is new.";
  const causes = [
    row.source && (was.work !== now.work || was.source !== now.source) && counts,
    was.isLate !== now.isLate && (now.isLate ? "It is late." : "It is no longer late."),
    was.override !== now.override && "Its override changed.",
    was.assignment !== now.assignment && "The assignment changed.",
  ].filter(Boolean);
  if (causes.length > 0) return causes.join(" ");
  return before?.mark
    ? "The same work was graded again, with another verdict."
    : "What held it up is settled.";
}
