import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../errors.ts";
import type { Scheme } from "../marks/scheme.ts";
import type { Grading } from "./assessor.ts";
import { type Download, openDownload } from "./download/download.ts";
import { findLearner, gatherLearners, type Learner } from "./learners.ts";
import { type Override, readOverrides } from "./overrides.ts";
import { keptIn, ResultsFolder } from "./results/results-folder.ts";
import { Roster } from "./roster/roster.ts";

export interface PlanOptions {
  /** The path of the platform's gradebook export. */
  roster?: string;
  column?: string;
  /** Ids or names. */
  only?: string[];
  regrade?: boolean;
  prune?: boolean;
}

/** Who is to be marked, and how. */
export interface ClassPlan {
  scheme: Scheme;
  results: ResultsFolder;
  learners: Learner[];
  roster?: Roster;
  overrides: Map<Learner, Override>;
  strays: string[];
  gradingOf(learner: Learner): Grading;
}

/** Reads all that the instructor gave, so that a wrong call is heard of before any grading. */
export async function withPlan<Result>(
  { path, outDir, scheme }: { path: string; outDir: string; scheme: Scheme },
  options: PlanOptions,
  work: (plan: ClassPlan) => Promise<Result>,
): Promise<Result> {
  if (existsSync(outDir) && realpathSync(outDir) === realpathSync(path)) {
    throw new UsageError("--out must name a folder of its own, such as --out results.");
  }
  const roster = rosterFor(outDir, options);
  const download = await openDownload(path, { outDir, assignment: roster?.column.name });
  try {
    refuseMismatch(download, roster, scheme);
    const results = await ResultsFolder.open(outDir);
    const { handIns, strays } = download;
    const learners = gatherLearners({
      handIns,
      kept: results.kept.all(),
      roster,
      prune: options.prune,
    });
    const chosen = options.only?.map((name) => findLearner(learners, name));
    const overrides = readOverrides(outDir, learners, scheme);
    if (roster) results.kept.putRoster({ ...roster.source, column: roster.column.heading });
    const gradingOf = (learner: Learner): Grading => {
      if (chosen) return chosen.includes(learner) ? "fresh" : "saved";
      return options.regrade ? "fresh" : "if-changed";
    };
    return await work({ scheme, results, learners, roster, overrides, strays, gradingOf });
  } finally {
    download.close();
  }
}

/** The last roster serves until another is given, so that upload.csv is never out of date. */
function rosterFor(outDir: string, { roster, column }: PlanOptions): Roster | undefined {
  if (roster !== undefined) {
    const upload = join(outDir, "upload.csv");
    if (existsSync(upload) && realpathSync(upload) === realpathSync(roster)) {
      throw new UsageError(
        "--roster names the file that this run writes. Name the platform's export.",
      );
    }
    return Roster.read(roster, column);
  }
  const last = keptIn(outDir).roster();
  if (last) return new Roster({ ...last, column: column ?? last.column });
  if (column !== undefined)
    throw new UsageError("--column names a column of the roster. Add --roster FILE.");
  return undefined;
}

function refuseMismatch({ handIns }: Download, roster: Roster | undefined, scheme: Scheme): void {
  const platforms = new Set(handIns.map(({ sender }) => sender.platform));
  const [first] = platforms;
  if (roster && first && platforms.size === 1 && first !== roster.platform) {
    throw new UsageError(
      `The download is from ${first}, and the roster ${roster.source.name} is from ${roster.platform}.`,
    );
  }
  if (!scheme.latePenalty) return;
  if (platforms.has("blackboard") && scheme.due === undefined) {
    throw new UsageError(
      "The course file has a latePenalty, and Blackboard does not say which work is late. Add the time, such as: due: 2026-10-14 23:59",
    );
  }
  if (platforms.has("moodle") && !roster) {
    throw new UsageError(
      "The course file has a latePenalty, and only Moodle's grading worksheet says which work is late. Add --roster FILE.",
    );
  }
}
