// The runner compiles for all its processes, so that esbuild starts once and a file is compiled once.
import { pathToFileURL } from "node:url";
import type { TransformFailure } from "esbuild";
import { LRUCache } from "lru-cache";
import { contractPathsOf, stepById, stepsBefore } from "../course/course.ts";
import { readSource } from "../course/source-text.ts";
import { transform } from "../course/transform.ts";
import type { Compiled, SourceFile } from "../protocol/compiler.ts";
import { diskPath, isStoodIn, type ModuleView } from "../protocol/module-view.ts";

const REMEMBERED_FILES = 200;

/** By URL, so that a save replaces what was kept of that file. */
const remembered = new LRUCache<string, SourceFile & { compiled: Promise<Compiled> }>({
  max: REMEMBERED_FILES,
});

/** Compiles the files that a step is sure to ask for, while its process is still loading. */
export function compileAhead(view: ModuleView): void {
  const step = stepById(view.stepId);
  const paths = [...stepsBefore(step), step].flatMap(contractPathsOf);
  const compileOne = async (path: string): Promise<Compiled> => {
    const file = diskPath(view, { path, isStandIn: isStoodIn(view, path) });
    return compileSource({ source: readSource(file), url: pathToFileURL(file).href, path });
  };
  // The loader meets whatever is wrong with a file, and explains it.
  void Promise.allSettled(paths.map(compileOne));
}

export function compileSource(file: SourceFile): Promise<Compiled> {
  const known = remembered.get(file.url);
  if (known?.source === file.source && known.path === file.path) return known.compiled;
  const compiled = compile(file);
  remembered.set(file.url, { ...file, compiled });
  return compiled;
}

/** TypeScript, JavaScript or JSON as an ES module. No tsconfig or package.json has a say. */
async function compile({ source, url, path }: SourceFile): Promise<Compiled> {
  if (source.includes("\uFFFD") && source.includes("\0")) {
    const text = `${path} is not UTF-8 text. Save it again with the encoding UTF-8.`;
    return { problem: { kind: "load", text, at: { file: path } } };
  }
  try {
    const { code, map } = await transform(source, {
      loader: path.endsWith(".json") ? "json" : "ts",
      format: "esm",
      target: `node${process.versions.node}`,
      sourcefile: url,
      sourcemap: "external",
    });
    return { code, map };
  } catch (error) {
    const [first] = (error as Partial<TransformFailure>).errors ?? [];
    if (!first) {
      // If the compiler cannot run at all, this throws, and the fault is not the file's.
      await transform("", {});
      const text = `${path} made the compiler crash. Is something in it nested thousands deep?`;
      return { problem: { kind: "load", text, at: { file: path } } };
    }
    const excerpt = first.location?.lineText.trim().slice(0, 100);
    const text = `${path} has a syntax error: ${first.text}${excerpt ? `\n  ${excerpt}` : ""}`;
    return { problem: { kind: "load", text, at: { file: path, line: first.location?.line } } };
  }
}
