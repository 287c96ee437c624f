import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../errors.ts";
import { takeLock } from "../../workspace/lock.ts";
import type { Candidate, ExamKey } from "../exam/key.ts";
import type { Scheme } from "../marks/scheme.ts";
import type { Grading } from "./assessor.ts";
import type { Attempt } from "./attempts/attempt.ts";
import { readAttempts } from "./attempts/read-attempts.ts";
import { type Download, openDownload } from "./download/download.ts";
import type { Known } from "./download/hand-in.ts";
import { gatherLearners, type Learner, learnerFinder } from "./learners.ts";
import { assignmentsIn, downloadChanges, refuseChanges, refuseMismatch } from "./mismatch.ts";
import { folded } from "./names/names.ts";
import { OVERRIDES_FILE, type Override, readOverrides, startOverrides } from "./overrides.ts";
import { assignmentChanges, assignmentOf } from "./results/assignment.ts";
import { readRecord, storeOf, writeRecord } from "./results/record.ts";
import type { ClassRecord } from "./results/record-shape.ts";
import { ResultsFolder } from "./results/results-folder.ts";
import type { Store } from "./results/store.ts";
import { columnChanges, openExport, storedExport, withExport } from "./roster/exports.ts";
import { Roster } from "./roster/roster.ts";
import { readTableFile } from "./roster/table.ts";
import { readMemberships } from "./roster/teams.ts";
import { type Standing, standingOf } from "./standing.ts";

export interface PlanOptions {
  /** The path of the platform's gradebook export. */
  roster?: string;
  column?: string;
  /** The path of a list of the teams' members. */
  groups?: string;
  /** Ids or names. */
  only?: string[];
  regrade?: boolean;
  prune?: boolean;
  changeAssignment?: boolean;
}

interface Call {
  path: string;
  outDir: string;
  scheme: Scheme;
  /** The paths of the scheme's own labs, from `outDir`. */
  labs?: string[];
  exam?: ExamKey;
}

/** Who is to be marked, and how. */
export interface ClassPlan {
  scheme: Scheme;
  exam?: ExamKey;
  /** The exam's entry for the learner with this id. */
  candidateOf(id: string): Candidate | undefined;
  results: ResultsFolder;
  store: Store;
  /** With this download in it. */
  record: ClassRecord;
  learners: Learner[];
  roster?: Roster;
  /** "superseded" is an export that was given again after a newer one, which is used in its place. */
  rosterAge: "new" | "stored" | "superseded";
  /** The attempts that are in this download. */
  offered: Set<Attempt>;
  strays: string[];
  standingOf(learner: Learner): Standing;
  gradingOf(learner: Learner): Grading;
}

/** Reads all that the instructor gave, and records it only if none of it is refused. */
export async function withPlan<Result>(
  call: Call,
  options: PlanOptions,
  work: (plan: ClassPlan) => Promise<Result>,
): Promise<Result> {
  const { path, outDir } = call;
  if (existsSync(outDir) && realpathSync(outDir) === realpathSync(path)) {
    throw new UsageError("--out must name a folder of its own, such as --out results.");
  }
  const lock = (): (() => void) =>
    takeLock(
      join(storeOf(outDir).dir, "lock"),
      `Another run of \`class\` is writing to ${outDir}.`,
    );
  // A folder that does not exist yet is made only once the call is known to be right.
  let unlock = existsSync(storeOf(outDir).dir) ? lock() : undefined;
  try {
    const given = await readGiven(call, options);
    try {
      const results = new ResultsFolder(outDir);
      unlock ??= lock();
      return await work(await planOf(call, options, given, results));
    } finally {
      given.download.close();
    }
  } finally {
    unlock?.();
  }
}

interface Given extends ReturnType<typeof withExport> {
  earlier: ClassRecord;
  /** The number that anything new gets. */
  run: number;
  download: Download;
  rosterAge: ClassPlan["rosterAge"];
  memberships: ClassRecord["memberships"];
}

async function readGiven(
  { path, outDir, scheme, exam }: Call,
  options: PlanOptions,
): Promise<Given> {
  const earlier = await readRecord(outDir);
  const run =
    1 +
    [...earlier.attempts, ...earlier.exports].reduce((last, { seen }) => Math.max(last, seen), 0);
  const stored = earlier.exports.map(openExport);
  const last = stored.at(-1)?.roster;
  const named = rosterFor(outDir, options, last);
  const kept = stored.filter(({ roster }) => !options.prune || !named || roster.isSameFile(named));
  const { exports, current } = withExport(kept, named, run);
  const roster = current?.roster;
  const isSuperseded = named && !roster?.isSameFile(named);
  const rosterAge = isSuperseded ? "superseded" : current?.seen === run ? "new" : "stored";
  const memberships =
    options.groups === undefined ? earlier.memberships : readMemberships(options.groups, roster);

  const download = await openDownload(path, outDir, knownFrom(earlier, roster));
  try {
    const senders = download.handIns.map(({ sender }) => sender);
    refuseMismatch(senders, roster, scheme);
    const changes = [
      ...(earlier.assignment
        ? assignmentChanges(earlier.assignment, assignmentOf(scheme, [], exam))
        : []),
      ...(last && named ? columnChanges(last, named) : []),
      ...downloadChanges(senders, earlier.attempts, roster),
    ];
    if (!options.changeAssignment) refuseChanges(changes, outDir, earlier.assignment?.isInferred);
    return { earlier, run, download, exports, current, rosterAge, memberships };
  } catch (error) {
    download.close();
    throw error;
  }
}

async function planOf(
  { outDir, scheme, labs = [], exam }: Call,
  options: PlanOptions,
  { earlier, run, download, exports, current, rosterAge, memberships }: Given,
  results: ResultsFolder,
): Promise<ClassPlan> {
  const store = storeOf(outDir);
  const roster = current?.roster;
  const steps = scheme.steps.map(({ step }) => step);
  const { attempts: all, offered } = await readAttempts(earlier.attempts, download.handIns, {
    steps,
    store,
    run,
  });
  const attempts = options.prune ? [...offered] : all;
  const learners = gatherLearners({ attempts, roster, exports, memberships });
  const chosen = options.only && new Set(options.only.flatMap(learnerFinder(learners)));
  const setting = { scheme, exports, store };
  const isLate = (learner: Learner): boolean =>
    standingOf(learner, undefined, setting).lateness.isLate;
  const overrides = readOverrides(outDir, learners, { scheme, roster, isLate });
  if (attempts.length < all.length)
    refuseRenumbering(overrides, gatherLearners({ attempts: all, roster, exports, memberships }));

  const record = {
    ...earlier,
    assignment: assignmentOf(scheme, labs, exam),
    attempts,
    exports: exports.map(storedExport),
    memberships,
  };
  writeRecord(outDir, record);
  startOverrides(outDir, scheme);
  return {
    ...{ scheme, results, store, record, learners, roster, rosterAge, offered },
    exam,
    candidateOf: (id) => exam && candidateIn(exam, id, roster),
    strays: download.strays,
    standingOf: (learner) => standingOf(learner, overrides.get(learner), setting),
    gradingOf(learner) {
      if (chosen) return chosen.has(learner) ? "fresh" : "saved";
      return options.regrade ? "fresh" : "if-changed";
    },
  };
}

/** Moodle numbers its participants afresh for each assignment, so the key may have other ids. */
function candidateIn({ candidates }: ExamKey, id: string, roster?: Roster): Candidate | undefined {
  const [namesake, rival] = candidates.filter(
    (one) => one.name === roster?.find(id)?.name && !roster.find(one.id),
  );
  return candidates.find((one) => folded(one.id) === folded(id)) ?? (rival ? undefined : namesake);
}

/** The roster that the command line names, or the stored one with another column. */
function rosterFor(
  outDir: string,
  { roster, column }: PlanOptions,
  last: Roster | undefined,
): Roster | undefined {
  if (roster !== undefined) {
    const upload = join(outDir, "upload.csv");
    const bytes = readTableFile(roster, "--roster");
    if (existsSync(upload) && realpathSync(upload) === realpathSync(roster)) {
      throw new UsageError(
        "--roster names the file that this run writes. Name the platform's export.",
      );
    }
    return new Roster({ name: roster, bytes, column }, last?.column);
  }
  if (column === undefined) return undefined;
  if (!last) throw new UsageError("--column names a column of the roster. Add --roster FILE.");
  return new Roster({ ...last.source, column });
}

function knownFrom({ attempts }: ClassRecord, roster: Roster | undefined): Known {
  const senders = attempts.map(({ sender }) => sender);
  const columns = roster ? [roster.column, ...roster.columns].map(({ name }) => name) : [];
  return {
    platform: roster?.platform ?? senders.find(({ platform }) => platform)?.platform,
    assignments: [...columns.slice(0, 1), ...assignmentsIn(senders), ...columns.slice(1)],
    nameOf: (id) => (roster?.platform === "canvas" ? roster.find(id)?.name : undefined),
  };
}

function refuseRenumbering(overrides: Map<Learner, Override>, unpruned: Learner[]): void {
  const before = new Map(unpruned.map(({ name, attempts }) => [name, attempts]));
  for (const [{ name, attempts }, { attempt }] of overrides) {
    if (attempt === undefined || before.get(name)?.[attempt - 1] === attempts[attempt - 1])
      continue;
    throw new UsageError(
      `--prune would change which attempt of ${name} has the number ${attempt}. Remove their \`attempt\` from ${OVERRIDES_FILE} first.`,
    );
  }
}
