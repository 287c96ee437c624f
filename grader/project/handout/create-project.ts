import { fingerprint } from "../../files.ts";
import { refuseUnlessEmpty, writeAll } from "../new-folder.ts";
import { RECORD_FILE, recordFile } from "../record.ts";
import { projectFiles } from "./project-files.ts";
import type { Edition } from "./workbook-copy.ts";

/** Lays out a learner's project in a new or empty folder. */
export async function createProject(root: string, edition: Edition): Promise<void> {
  refuseUnlessEmpty(root);
  const files = await projectFiles(edition);
  const fingerprints = [...files].map(([path, content]) => [path, fingerprint(content)]);
  const record = recordFile({
    handout: edition.isHandout,
    files: Object.fromEntries(fingerprints),
  });
  writeAll(root, new Map([...files, [RECORD_FILE, record]]), "a project");
}
