import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { type Files, inFolder, jsonFile, readFiles } from "../../files.ts";
import { COPY_FOLDER, PACKAGE_ROOT } from "../../paths.ts";
import { dependencyVersions } from "../../runner/build/current-build.ts";
import { workbookCopy } from "../project/workbook-copy.ts";

const SCRIPTS = join(PACKAGE_ROOT, "templates", "gradescope");
const EXECUTABLE = 0o100755;
const PLAIN = 0o100644;

export interface AutograderSettings {
  /** The path of a course file that has been validated. */
  courseFile?: string;
  seed?: number;
}

/** The zip that Gradescope builds an autograder from. Submitted code can read it, so it has no solutions. */
export async function buildAutograder({ courseFile, seed }: AutograderSettings): Promise<Buffer> {
  const scripts = shellScripts();
  const files: Files = new Map([
    ...scripts,
    ["package.json", pinnedManifest()],
    ...inFolder(COPY_FOLDER, await workbookCopy({ isHandout: true })),
  ]);
  if (courseFile !== undefined) files.set("course.yaml", readFileSync(courseFile));
  if (seed !== undefined) files.set("seed", Buffer.from(`${seed}\n`));

  const zip = new ZipFile();
  for (const [path, content] of files) {
    zip.addBuffer(content, path, { mode: scripts.has(path) ? EXECUTABLE : PLAIN });
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** Bash cannot read the CRLF that a checkout on Windows may have given them. */
function shellScripts(): Files {
  const withLf = (script: Buffer): Buffer => Buffer.from(String(script).replaceAll("\r\n", "\n"));
  return new Map([...readFiles(SCRIPTS)].map(([name, script]) => [name, withLf(script)]));
}

/** The very versions that the instructor grades with. */
function pinnedManifest(): Buffer {
  const pins = Object.entries(dependencyVersions()).map(([name, { installed }]) => [
    name,
    installed,
  ]);
  return jsonFile({ name: "autograder", private: true, dependencies: Object.fromEntries(pins) });
}
