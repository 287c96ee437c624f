import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { jsonFile, readFiles, writeFile } from "../files.ts";
import { PACKAGE_ROOT } from "../paths.ts";
import { ensureBuild } from "../runner/build/current-build.ts";

const UI_ROOT = join(PACKAGE_ROOT, "grader", "web", "ui");

/** Each has a `.tsx` and a `.css` in ui/pages. */
export type PageName = "trace" | "comparison" | "class" | "workbook";

export interface Bundle {
  script: string;
  style: string;
}

/** A page's code, with its fonts. It is built on first use, so no other command pays for it. */
export async function bundleOf(page: PageName): Promise<Bundle> {
  const hash = createHash("sha256");
  for (const [path, content] of readFiles(UI_ROOT)) hash.update(path).update(content);
  const key = hash.digest("hex");
  // Beside the build, whose key covers the rest of the source and with which it is cleared away.
  const dir = `${(await ensureBuild()).dir}-pages`;
  const cached = readCached(join(dir, `${page}.json`));
  if (cached?.key === key) return cached;

  const bundle = await build(page);
  try {
    writeFile(dir, `${page}.json`, jsonFile({ key, ...bundle }));
  } catch {
    // With a cache that cannot be written, it is built each time.
  }
  return bundle;
}

function readCached(file: string): (Bundle & { key: string }) | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

async function build(page: PageName): Promise<Bundle> {
  const esbuild = await import("esbuild");
  const { outputFiles } = await esbuild.build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: ["tsx", "css"].map((ending) => join(UI_ROOT, "pages", `${page}.${ending}`)),
    outdir: "unwritten",
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    jsx: "automatic",
    jsxImportSource: "preact",
    loader: { ".woff2": "dataurl" },
    tsconfigRaw: {},
    logLevel: "silent",
  });
  const textOf = (ending: string): string =>
    outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { script: textOf(".js"), style: textOf(".css") };
}
