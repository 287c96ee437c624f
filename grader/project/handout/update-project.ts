import { existsSync, readdirSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import { BUILT_IN_COURSE, currentCourse, folderOf, type Step } from "../../course/course.ts";
import { readSource } from "../../course/source-text.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { type Files, fingerprint, writeFile } from "../../files.ts";
import { COPY_FOLDER, IS_HANDOUT, PACKAGE_ROOT } from "../../paths.ts";
import { readCourseFile } from "../../teach/marks/course-file.ts";
import type { Scheme } from "../../teach/marks/scheme.ts";
import { type ProjectRecord, RECORD_FILE, readRecord, recordFile } from "../record.ts";
import { courseIn } from "./packed-course.ts";
import { type Outcome, planUpdate } from "./plan-update.ts";
import { projectFiles, stepFiles } from "./project-files.ts";

const CHECKS_OF_STEP = new RegExp(`^${COPY_FOLDER}/(?:grader/checks|labs)/([^/.]+)`);

export interface Update {
  plan: Map<string, Outcome>;
  /** Where the release came from: the project's own copy of the workbook, or another. */
  source: "own" | "other";
  /** False for a project that `init` did not make. Only its steps are updated. */
  hasRecord: boolean;
  /** Packages, as `name@version`, that an edited package.json does not ask for. */
  missingPins: string[];
}

export interface UpdateOptions {
  dryRun?: boolean;
  /** The path of a course file. */
  course?: string;
}

/** Brings a project up to this release, file by file, and leaves every edited file as it is. */
export async function updateProject(root: string, options: UpdateOptions = {}): Promise<Update> {
  const record = readRecord(root);
  if (!record && !existsSync(join(root, "steps"))) {
    throw new UsageError(
      `${root} is not a project: it has no steps/ and no ${RECORD_FILE}. To make one: agents-workbook init DIR`,
    );
  }
  if (record) refuseToLose(record);
  const course = await courseFor(root, record, options.course);
  if (record) refuseToDropLabs(root, record, course);

  const source = isOwnWorkbook(root) ? "own" : "other";
  const release = record
    ? await projectFiles({ isHandout: record.handout, course, earlier: stillHeld(root, record) })
    : stepFiles();
  const plan = planUpdate(root, release, record?.files ?? {});
  // A copy cannot vouch for itself: its edited files would be recorded as handed out.
  if (source === "own") for (const path of plan.keys()) if (isInCopy(path)) plan.delete(path);

  if (!options.dryRun) {
    apply(root, plan, release);
    if (record)
      writeFile(
        root,
        RECORD_FILE,
        recordFile({ handout: record.handout, files: nowGiven(record, plan, release) }),
      );
  }
  const missingPins = plan.get("package.json") === "held-back" ? pinsMissingFrom(root) : [];
  return { plan, source, hasRecord: Boolean(record), missingPins };
}

export function isInCopy(path: string): boolean {
  return path.startsWith(`${COPY_FOLDER}/`);
}

function refuseToLose({ workbook, handout }: ProjectRecord): void {
  if (workbook.localeCompare(manifest.version, "en", { numeric: true }) > 0) {
    throw new UsageError(
      `The project has workbook ${workbook}, and this one is older (${manifest.version}). Nothing was changed.`,
    );
  }
  if (IS_HANDOUT && !handout) {
    throw new UsageError(
      "The project has solutions, and this workbook is a handout that has none. Update it from a whole workbook.",
    );
  }
}

/** The one that is named, else that of the handout which is run, else the one that the project has. */
async function courseFor(
  root: string,
  record: ProjectRecord | undefined,
  file?: string,
): Promise<Scheme | undefined> {
  if (file !== undefined && !record?.handout) {
    throw new UsageError(
      "--course updates a handout, and this project is not one. To make one: init DIR --course FILE",
    );
  }
  if (file !== undefined) return readCourseFile(file);
  return (await courseIn(PACKAGE_ROOT)) ?? courseIn(join(root, COPY_FOLDER));
}

/** A lab from a fork, or from a course, could no longer be graded. */
function refuseToDropLabs(root: string, record: ProjectRecord, course: Scheme | undefined): void {
  const kept = [
    ...currentCourse().steps.filter(({ id }) => !currentCourse().ownLabs.has(id)),
    ...(course?.labs ?? []).map(({ lab }) => lab.step),
  ].map(({ id }) => id);
  const folders = Object.keys(record.files)
    .flatMap((path) => CHECKS_OF_STEP.exec(path)?.[1] ?? [])
    .filter((id) => !kept.includes(id))
    .flatMap((id) => [`steps/${id}`, `steps/extras/${id}`])
    .filter((folder) => wasHandedOut(record, folder));
  const lost = folders.find((folder) => existsSync(join(root, folder)));
  if (!lost) return;
  throw new UsageError(
    `The project has ${lost}, whose checks this update would remove, so nothing was changed.\n` +
      `Update it from the workbook or the course that has that lab. To drop the lab, move ${lost} away first.`,
  );
}

/** The steps that the project was once handed, and still has. */
function stillHeld(root: string, record: ProjectRecord): Step[] {
  return BUILT_IN_COURSE.steps.filter((step) => {
    const folder = `steps/${folderOf(step)}`;
    return wasHandedOut(record, folder) && existsSync(join(root, folder));
  });
}

function wasHandedOut({ files }: ProjectRecord, folder: string): boolean {
  return Object.keys(files).some((path) => path.startsWith(`${folder}/`));
}

function isOwnWorkbook(root: string): boolean {
  return [root, join(root, COPY_FOLDER)].some(
    (dir) => existsSync(dir) && realpathSync(dir) === realpathSync(PACKAGE_ROOT),
  );
}

function apply(root: string, plan: Map<string, Outcome>, release: Files): void {
  for (const [path, outcome] of plan) {
    const content = release.get(path);
    try {
      if (outcome === "removed") remove(root, path);
      if (content && (outcome === "added" || outcome === "updated")) writeFile(root, path, content);
    } catch (error) {
      throw new UsageError(
        `Cannot change ${path}: ${messageOf(error)}\nFix that and update again, which continues from here.`,
      );
    }
  }
}

function remove(root: string, path: string): void {
  rmSync(join(root, path));
  for (let dir = dirname(path); readdirSync(join(root, dir)).length === 0; dir = dirname(dir)) {
    rmdirSync(join(root, dir));
  }
}

/** An edited file keeps its old fingerprint, so it is updated once the edit has been undone. */
function nowGiven(
  record: ProjectRecord,
  plan: Map<string, Outcome>,
  release: Files,
): Record<string, string> {
  const given = new Map(Object.entries(record.files));
  for (const [path, outcome] of plan) {
    const content = release.get(path);
    if (!content) given.delete(path);
    else if (outcome !== "edited" && outcome !== "held-back") given.set(path, fingerprint(content));
  }
  return Object.fromEntries(given);
}

function pinsMissingFrom(root: string): string[] {
  const pins = Object.entries(manifest.dependencies);
  const asked = dependenciesIn(join(root, "package.json"));
  return pins.filter(([name, pin]) => asked[name] !== pin).map(([name, pin]) => `${name}@${pin}`);
}

function dependenciesIn(file: string): Record<string, string> {
  try {
    return JSON.parse(readSource(file)).dependencies ?? {};
  } catch {
    return {};
  }
}
