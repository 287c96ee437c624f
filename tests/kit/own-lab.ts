import { join } from "node:path";
import { scaffoldLab } from "../../grader/project/lab-scaffold.ts";
import { read, scratchDir, write } from "../package/project.ts";

/** A new scaffold. Each change is a file's new content, or `[from, to]` to replace text in it. */
export function scaffolded(changes = {}) {
  const dir = join(scratchDir(), "library-desk");
  scaffoldLab(dir);
  for (const [path, change] of Object.entries(changes)) {
    write(dir, path, Array.isArray(change) ? read(dir, path).replace(...change) : change);
  }
  return dir;
}
