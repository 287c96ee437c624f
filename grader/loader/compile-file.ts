import { SourceMap } from "node:module";
import { pathToFileURL } from "node:url";
import type { TransformFailure, TransformResult } from "esbuild";
import { LearnerError } from "./learner-error.ts";
import { readSource } from "./source-text.ts";

/** By file: each check loads the files again, and they have seldom changed. */
const compiled = new Map<string, TransformResult & { source: string }>();

export async function warmUpCompiler(): Promise<void> {
  const { transform } = await import("esbuild");
  await transform("", { loader: "ts" });
}

/** TypeScript, JavaScript or JSON as an ES module. No tsconfig or package.json has a say. */
export async function compileFile(file: string, path: string, isScript: boolean): Promise<string> {
  const source = readSource(file);
  const known = compiled.get(file);
  if (known?.source === source) return known.code;
  const result = await transformSource(source, file, path, isScript);
  compiled.set(file, { ...result, source });
  return result.code;
}

/** Takes a zero-based position in the compiled file, and gives a line as an editor counts. */
export function originalLine(file: string, line: number, column: number): number | undefined {
  const map = compiled.get(file)?.map;
  if (!map) return undefined;
  const entry = new SourceMap(JSON.parse(map)).findEntry(line, column);
  return "originalLine" in entry ? entry.originalLine + 1 : undefined;
}

async function transformSource(
  source: string,
  file: string,
  path: string,
  isScript: boolean,
): Promise<TransformResult> {
  const { transform } = await import("esbuild");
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
      sourcefile: pathToFileURL(file).href,
      sourcemap: "both",
      define: { "import.meta.main": String(isScript) },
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
