// Reads the results of release 1.0.0 (version 1) and 1.1.0 (version 2) as a record of attempts.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { readStored, storedNames } from "../../../workspace/stored-file.ts";
import type { MarkedReport } from "../../marks/marks.ts";
import type { RefusalKind } from "../../submission/refusal.ts";
import { type Attempt, BEFORE_THE_RECORD } from "../attempts/attempt.ts";
import { hashOf } from "../attempts/hash.ts";
import { senderOf } from "../download/download.ts";
import type { Assignment } from "./assignment.ts";
import type { ClassRecord, GivenMark } from "./record-shape.ts";
import { type SavedVerdicts, type Store, verdictsKey } from "./store.ts";

const [LEARNERS, ROSTER] = ["learners", "roster.json"];
export const OLDER_FILES = [LEARNERS, ROSTER];
const REFUSALS: string[] = ["empty", "unreadable", "ambiguous", "refused"] satisfies RefusalKind[];

type Kept = Omit<Attempt, "seen"> & { verdicts?: string };
type GradebookRow = Partial<
  Record<"name" | "id" | "source" | "status" | "score" | "out_of", string>
>;

const storedLearner = z.object({
  kept: z.custom<Kept>((kept) => Boolean((kept as Partial<Kept>)?.sender)),
});
const storedRoster = z.object({ name: z.string(), bytes: z.string(), column: z.string() });

/** Empty for a folder that has no results. */
export async function olderRecord(
  outDir: string,
  version: number,
  store: Store,
): Promise<ClassRecord> {
  const rows = gradebookOf(outDir);
  const names = reportNames(store);
  const attempts =
    version === 1 ? await fromReports(outDir, names, rows, store) : fromLearners(store);
  const roster = join(store.dir, ROSTER);
  return {
    assignment: inferredFrom(outDir, names),
    attempts,
    exports: existsSync(roster)
      ? [{ ...readStored(roster, 2, storedRoster), seen: BEFORE_THE_RECORD }]
      : [],
    memberships: [],
    given: attempts.length > 0 ? rows.map(givenIn) : undefined,
  };
}

function fromLearners(store: Store): Attempt[] {
  return storedNames(join(store.dir, LEARNERS)).map((name) => {
    const { verdicts, ...kept } = readStored(
      join(store.dir, LEARNERS, `${name}.json`),
      2,
      storedLearner,
    ).kept;
    const saved = verdicts && store.saved<SavedVerdicts>(verdicts);
    if (saved && kept.work) store.save(verdictsKey(kept.sender.id, kept.work), saved);
    return { ...kept, seen: BEFORE_THE_RECORD };
  });
}

/** Version 1 kept a learner only as a report. Each becomes an attempt, with its marks as they were. */
async function fromReports(
  outDir: string,
  names: string[],
  rows: GradebookRow[],
  store: Store,
): Promise<Attempt[]> {
  const byName = new Map(rows.map((row) => [row.name, row]));
  const attempts: Attempt[] = [];
  for (const name of names) {
    const report = reportOf(outDir, name);
    if (!report?.marks) continue;
    const { source: given, status = "" } = byName.get(name) ?? {};
    const source = given || name;
    // Version 1 took each file of a platform's download for a learner.
    const attempt = {
      sender: (await senderOf(source)) ?? { id: name, name, source },
      seen: BEFORE_THE_RECORD,
    };
    if (report.problem) {
      const kind = (REFUSALS.includes(status) ? status : "unreadable") as RefusalKind;
      attempts.push({ ...attempt, refusal: { kind, message: report.problem } });
    } else {
      const inherited = hashOf(`reports/${name}.json`);
      store.save(inherited, { ...report, marks: { ...report.marks, remarks: [] } });
      attempts.push({ ...attempt, inherited });
    }
  }
  return attempts;
}

/** Any marked report shows the steps and the options, and a late one's shows the penalty. */
function inferredFrom(outDir: string, names: string[]): Assignment | undefined {
  let assignment: Assignment | undefined;
  for (const name of names) {
    const report = reportOf(outDir, name);
    if (!report?.marks) continue;
    const { strict, isolated, seed, marks } = report;
    const steps = Object.entries(marks.steps).map(([id, { outOf }]) => ({ id, points: outOf }));
    assignment ??= { steps, strict, isolated, seed, isInferred: true };
    const [, percent] = /late, which costs ([\d.]+)%/.exec(marks.remarks?.join() ?? "") ?? [];
    if (percent) return { ...assignment, latePenalty: Number(percent) };
  }
  return assignment;
}

/** Those that the ledger lists, and no file of the instructor's own. */
function reportNames({ dir }: Store): string[] {
  const ledger = join(dir, "ledger.txt");
  const lines = existsSync(ledger) ? readFileSync(ledger, "utf8") : "";
  return [
    ...new Set([...lines.matchAll(/^\w+ reports\/(.+)\.json\r?$/gm)].map(([, name = ""]) => name)),
  ].sort();
}

function reportOf(outDir: string, name: string): MarkedReport | undefined {
  try {
    return JSON.parse(readFileSync(join(outDir, "reports", `${name}.json`), "utf8"));
  } catch {
    return undefined;
  }
}

/** The instructor may have edited or removed it. */
function gradebookOf(outDir: string): GradebookRow[] {
  const file = join(outDir, "gradebook.csv");
  if (!existsSync(file)) return [];
  const options = { bom: true, relax_column_count: true, skip_records_with_error: true };
  const cast = (cell: string): string => cell.replace(/^'(?=[=+\-@])/, "");
  return parse<GradebookRow>(readFileSync(file), { ...options, cast, columns: true });
}

function givenIn({ name = "", id = name, score, out_of }: GradebookRow): GivenMark {
  const mark = score ? { score: Number(score), outOf: Number(out_of) } : undefined;
  return { id, name, mark, uploaded: [] };
}
