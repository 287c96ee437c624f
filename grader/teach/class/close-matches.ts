import { labelOf, stepById } from "../../course/course.ts";
import { type Files, readFiles } from "../../files.ts";
import { REFERENCE_ROOT } from "../../paths.ts";
import type { Scheme } from "../marks/scheme.ts";
import { listed } from "../submission/refusal.ts";
import { findMatches, type Match } from "./matches/matches.ts";
import { groupBy } from "./names/names.ts";
import type { Row } from "./row.ts";

export interface CloseMatches {
  matches: Match[];
  reference: Files;
  /** For each row: whose code it is close to, and in which steps. */
  texts: (string | undefined)[];
}

/** Teammates share their work, so one of them stands for the team. */
export async function closeMatchesOf(
  rows: Row[],
  scheme: Scheme,
  workOf: (row: Row) => Files | undefined,
): Promise<CloseMatches> {
  const units = groupBy(
    rows.filter(({ status }) => status === "graded"),
    (row) => (row.team ? `${row.team} ${row.work}` : row),
  );
  const leaders = new Map(
    [...units.values()].flatMap((members) => members.map((row) => [row, members[0]])),
  );
  function* works(): Iterable<Files | undefined> {
    for (const row of rows) yield leaders.get(row) === row ? workOf(row) : undefined;
  }
  const solutions = [
    readFiles(REFERENCE_ROOT),
    ...(scheme.labs ?? []).map(({ solution }) => solution),
  ];
  const reference: Files = new Map(solutions.flatMap((files) => [...files]));
  const found = await findMatches(
    works(),
    scheme.steps.map(({ step }) => step),
    reference,
  );
  const teamOf = (rowNumber = -1): string | undefined => rows[rowNumber]?.team;
  const matches = found.filter(
    ({ rowNumber, otherRow }) => !teamOf(rowNumber) || teamOf(rowNumber) !== teamOf(otherRow),
  );

  const sides = matches.flatMap(({ step, percent, rowNumber, otherRow = -1 }) => [
    { step, percent, row: rows[rowNumber], other: rows[otherRow] },
    { step, percent, row: rows[otherRow], other: rows[rowNumber] },
  ]);
  const sidesOf = groupBy(sides, ({ row }) => row);
  const texts = rows.map((row) => {
    const own = leaders.has(row) ? (sidesOf.get(leaders.get(row)) ?? []) : [];
    const steps = [...groupBy(own, ({ step }) => step)].map(([step, others]) => {
      const names = others.map(
        ({ other, percent }) => `${other?.team ?? other?.name ?? "the reference"} (${percent}%)`,
      );
      return `${labelOf(stepById(step))}: ${listed(names)}`;
    });
    return steps.join("; ") || undefined;
  });
  return { matches, reference, texts };
}
