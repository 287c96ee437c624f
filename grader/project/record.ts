// workbook.json: what a project was handed, which is how `update` tells an edit from an old release.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { readSource } from "../course/source-text.ts";
import { messageOf, UsageError } from "../errors.ts";
import { jsonFile } from "../files.ts";

export const RECORD_FILE = "workbook.json";
const RECORD_VERSION = 1;

const pathInProject = z.string().refine((path) => !path.split(/[\\/]/).includes(".."));

const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  /** The release that last wrote to the project. */
  workbook: z.string(),
  handout: z.boolean(),
  /** Each file's fingerprint as it was handed out, by path. */
  files: z.record(pathInProject, z.string()),
});

export type ProjectRecord = z.infer<typeof recordSchema>;

/** Undefined for a project that `init` did not make, such as a clone. */
export function readRecord(root: string): ProjectRecord | undefined {
  const file = join(root, RECORD_FILE);
  if (!existsSync(file)) return undefined;
  const stored = parse(file);
  if (Number(stored?.version) > RECORD_VERSION) {
    throw new UsageError(`${file} was written by a newer workbook. Update with that one.`);
  }
  const { data, error } = recordSchema.safeParse(stored);
  if (error) throw damaged(file, z.prettifyError(error));
  return data;
}

export function recordFile(state: Pick<ProjectRecord, "handout" | "files">): Buffer {
  const record: ProjectRecord = { version: RECORD_VERSION, workbook: manifest.version, ...state };
  return jsonFile(record);
}

function parse(file: string): { version?: unknown } | null {
  try {
    return JSON.parse(readSource(file));
  } catch (error) {
    throw damaged(file, messageOf(error));
  }
}

function damaged(file: string, cause: string): UsageError {
  return new UsageError(
    `${file} is damaged, so nothing was changed.\n${cause}\n` +
      "Restore it from git, or make a new project with `init` and move your steps/ into that.",
  );
}
