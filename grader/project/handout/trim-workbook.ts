// Takes out of a workbook's files what a course does not assign, and what would give an answer away.
import { posix } from "node:path";
import { BUILT_IN_COURSE, CORE_STEPS, folderOf, type Step } from "../../course/course.ts";
import type { StubArchive } from "../../course/stubs.ts";
import { type Files, jsonFile } from "../../files.ts";
import { IS_HANDOUT } from "../../paths.ts";
import { minified, PRACTICE_DESKS } from "../../teach/stand-ins/compiled-reference.ts";
import { rewriteImports } from "../../workspace/relative-imports.ts";

const ARCHIVE = "grader/course/stubs.json";
const LAB_LIST = "grader/course/labs/index.ts";
const EMPTY = Buffer.from("export {};\n");

export async function trimmedTo(steps: Step[], whole: Files): Promise<Files> {
  const ids = steps.map(({ id }) => id);
  const dropped = BUILT_IN_COURSE.labs.map(({ id }) => id).filter((id) => !ids.includes(id));
  const isOfDroppedLab = (path: string): boolean =>
    dropped.some(
      (id) => path.startsWith(`grader/checks/${id}/`) || path === `grader/course/labs/${id}.ts`,
    );

  const files = new Map([...whole].filter(([path]) => !isOfDroppedLab(path)));
  if (dropped.length > 0) files.set(LAB_LIST, labListWithout(dropped, String(whole.get(LAB_LIST))));
  files.set(ARCHIVE, archiveOf(steps, JSON.parse(String(whole.get(ARCHIVE)))));
  // The grader must still compile: `lift` and `shift` name a lab's contract. A Map's loop visits additions.
  for (const [path, content] of files) {
    if (!/^grader\/.*\.tsx?$/.test(path) || !dropped.some((id) => (path + content).includes(id)))
      continue;
    rewriteImports(String(content), (imported) => {
      const target = posix.join(posix.dirname(path), imported);
      const needed = whole.get(target);
      if (needed && !files.has(target))
        files.set(target, target.includes("/checks/") ? EMPTY : needed);
      return imported;
    });
  }
  for (const path of IS_HANDOUT ? [] : PRACTICE_DESKS) {
    const source = files.get(path);
    if (source) files.set(path, await minified(source));
  }
  return files;
}

function labListWithout(dropped: string[], list: string): Buffer {
  const imports = [...list.matchAll(/^import \{ (\w+) \} from "\.\/(.+)\.ts";/gm)];
  const names = imports.filter(([, , id = ""]) => dropped.includes(id)).map(([, name]) => name);
  return Buffer.from(list.replace(new RegExp(`^.*\\b(${names.join("|")})\\b.*\\r?\\n`, "gm"), ""));
}

/**
 * The other numbered steps keep their stubs, by which the grader sees that they are not started.
 * Earlier releases' lessons and labs go, since some of those held answers.
 */
function archiveOf(steps: Step[], { version, files }: StubArchive): Buffer {
  const isIn = (among: Step[], path: string): boolean =>
    among.some((step) => path.startsWith(`${folderOf(step)}/`));
  const kept = Object.entries(files).flatMap(([path, texts]) => {
    if (isIn(CORE_STEPS, path) && path.endsWith(".ts")) return [[path, texts]];
    return isIn(steps, path) ? [[path, texts.slice(0, 1)]] : [];
  });
  return jsonFile({ version, files: Object.fromEntries(kept) });
}
