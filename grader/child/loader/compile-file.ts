import { pathToFileURL } from "node:url";
import { LearnerError } from "../../course/learner-error.ts";
import { readSource } from "../../course/source-text.ts";
import type { Compiler } from "../../protocol/compiler.ts";
import type { ModuleFile } from "../../protocol/module-view.ts";
import { sourceMaps } from "./source-maps.ts";

/** By path on disk: each check loads the files again, and they have seldom changed. */
const known = new Map<string, { source: string; code: string }>();
let compiler: Compiler;

/** Called once a process, with the way to the runner, which does the compiling. */
export function useCompiler(given: Compiler): void {
  compiler = given;
}

export function currentCompiler(): Compiler {
  return compiler;
}

/** A learner's file as an ES module. */
export async function compileFile(diskPath: string, file: ModuleFile): Promise<string> {
  const source = readSource(diskPath);
  const before = known.get(diskPath);
  if (before?.source === source) return before.code;
  const url = pathToFileURL(diskPath).href;
  const compiled = await compiler.compile({ source, url, path: file.path });
  if ("problem" in compiled) throw new LearnerError(compiled.problem.text, compiled.problem);
  const code = process.env.WORKBOOK_INSPECT ? withInlineMap(compiled) : compiled.code;
  known.set(diskPath, { source, code });
  sourceMaps.add({ ...file, url, map: compiled.map });
  return code;
}

/** For a debugger. It doubles the text that each check has V8 read. */
function withInlineMap({ code, map }: { code: string; map: string }): string {
  return `${code}//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString("base64")}`;
}
