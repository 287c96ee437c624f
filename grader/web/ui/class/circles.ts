import type { PageMatch } from "../../../teach/class/page-data.ts";

/** Learners whose code is alike. Undefined is the reference, which comes last. */
export interface Circle {
  members: (number | undefined)[];
  pairs: PageMatch[];
}

/** Joins the pairs that share a learner, and puts the closest first. The reference joins nobody. */
export function circlesOf(matches: PageMatch[]): Circle[] {
  const circleOf = new Map<number, Set<number>>();
  const links = matches.flatMap(({ rowNumber, otherRow, firstClose = otherRow }) => [
    { rowNumber, otherRow },
    { rowNumber, otherRow: firstClose },
  ]);
  for (const { rowNumber, otherRow } of links) {
    if (otherRow === undefined) continue;
    const [small, large] = [rowNumber, otherRow]
      .map((row) => circleOf.get(row) ?? new Set([row]))
      .sort((a, b) => a.size - b.size) as [Set<number>, Set<number>];
    if (small === large) continue;
    for (const row of small) large.add(row);
    for (const row of [...small, rowNumber, otherRow]) circleOf.set(row, large);
  }
  const circles = new Map<Set<number> | number, Circle>();
  for (const match of matches) {
    const rows = match.otherRow === undefined ? undefined : circleOf.get(match.rowNumber);
    const circle = circles.get(rows ?? match.rowNumber) ?? {
      members: rows ? [...rows].sort((a, b) => a - b) : [match.rowNumber, undefined],
      pairs: [],
    };
    circle.pairs.push(match);
    circles.set(rows ?? match.rowNumber, circle);
  }
  const weight = ({ pairs }: Circle): number =>
    pairs.reduce((sum, { percent }) => sum + percent, 0);
  return [...circles.values()].sort((a, b) => weight(b) - weight(a));
}
