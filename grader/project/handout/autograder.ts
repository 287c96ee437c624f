import { type Files, inFolder, jsonFile } from "../../files.ts";
import { COPY_FOLDER } from "../../paths.ts";
import { dependencyVersions } from "../../runner/build/current-build.ts";
import { refuseToMarkInHandout } from "../../runner/stand-ins.ts";
import type { Scheme } from "../../teach/marks/scheme.ts";
import { templateFiles } from "../templates.ts";
import { packedCourse } from "./packed-course.ts";
import { workbookCopy } from "./workbook-copy.ts";

/** What Gradescope builds an autograder from. It has no solutions, and its course has the seed. */
export async function autograderFiles(scheme: Scheme): Promise<Files> {
  refuseToMarkInHandout();
  const copy = new Map([...(await workbookCopy({ isHandout: true })), ...packedCourse(scheme)]);
  return new Map([
    ...templateFiles("gradescope"),
    ["package.json", pinnedManifest()],
    ...inFolder(COPY_FOLDER, copy),
  ]);
}

/** The very versions that the instructor grades with. */
function pinnedManifest(): Buffer {
  const pins = Object.entries(dependencyVersions()).map(([name, { installed }]) => [
    name,
    installed,
  ]);
  return jsonFile({ name: "autograder", private: true, dependencies: Object.fromEntries(pins) });
}
