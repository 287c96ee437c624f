import type { TransformFailure } from "esbuild";
import { LRUCache } from "lru-cache";
import type { Problem } from "../../course/learner-error.ts";
import { transform } from "../../course/transform.ts";

interface SourceFile {
  source: string;
  url: string;
  /** Within the module. */
  path: string;
}

type Compiled = { code: string; map: string } | { problem: Problem };

const REMEMBERED_FILES = 200;

/** By URL, so that a save replaces what was kept of that file. */
const remembered = new LRUCache<string, SourceFile & { compiled: Promise<Compiled> }>({
  max: REMEMBERED_FILES,
});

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
