import { CORE_STEPS, stepOfPath } from "../../course/course.ts";
import { transform } from "../../course/transform.ts";
import { type Files, readFiles } from "../../files.ts";
import { IS_HANDOUT, REFERENCE_ROOT } from "../../paths.ts";

/** The solutions without their types, comments and names. No step imports a lab, so those stay out. */
export async function standInFiles(): Promise<Files> {
  if (IS_HANDOUT) return readFiles(REFERENCE_ROOT);
  const files: Files = new Map();
  for (const [path, source] of readFiles(REFERENCE_ROOT)) {
    const step = stepOfPath(path);
    if (!step || !CORE_STEPS.includes(step) || path.endsWith(".md")) continue;
    if (path.endsWith(".ts")) files.set(path.replace(/\.ts$/, ".js"), await minified(source));
    else files.set(path, source);
  }
  return files;
}

async function minified(source: Buffer): Promise<Buffer> {
  const { code } = await transform(String(source), {
    loader: "ts",
    format: "esm",
    target: "node20",
    minify: true,
    legalComments: "none",
  });
  return Buffer.from(code);
}
