import { pathToFileURL } from "node:url";
import { type TransformFailure, type TransformResult, transform } from "esbuild";
import { LearnerError } from "./learner-error.ts";
import type { ModuleFile } from "./module-view.ts";
import { sourceMaps } from "./source-maps.ts";
import { readSource } from "./source-text.ts";

/** By path on disk: each check loads the files again, and they have seldom changed. */
const compiled = new Map<string, { source: string; code: string }>();

/** Starts esbuild's process, which then gets ready while this one does. */
export function warmUpCompiler(): void {
  void transform("");
}

/** TypeScript, JavaScript or JSON as an ES module. No tsconfig or package.json has a say. */
export async function compileFile(diskPath: string, file: ModuleFile): Promise<string> {
  const source = readSource(diskPath);
  const known = compiled.get(diskPath);
  if (known?.source === source) return known.code;
  const url = pathToFileURL(diskPath).href;
  const { code, map } = await transformSource(source, url, file.path);
  compiled.set(diskPath, { source, code });
  sourceMaps.add({ ...file, url, map });
  return code;
}

async function transformSource(
  source: string,
  url: string,
  path: string,
): Promise<TransformResult> {
  if (source.includes("\uFFFD") && source.includes("\0")) {
    throw new LearnerError(`${path} is not UTF-8 text. Save it again with the encoding UTF-8.`, {
      kind: "load",
      at: { file: path },
    });
  }
  try {
    return await transform(source, {
      loader: path.endsWith(".json") ? "json" : "ts",
      format: "esm",
      target: `node${process.versions.node}`,
      sourcefile: url,
      sourcemap: "both",
    });
  } catch (error) {
    const [first] = (error as Partial<TransformFailure>).errors ?? [];
    if (!first) throw error;
    const excerpt = first.location?.lineText.trim().slice(0, 100);
    throw new LearnerError(
      `${path} has a syntax error: ${first.text}${excerpt ? `\n  ${excerpt}` : ""}`,
      { kind: "load", at: { file: path, line: first.location?.line } },
    );
  }
}
