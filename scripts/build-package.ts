// Compiles the package's exports into dist/, so that they load in plain Node and have types.
// npm and pnpm run it before they pack, and when they install from git.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build, type Plugin } from "esbuild";
import { PACKAGE_ROOT } from "../grader/paths.ts";

const DIST = join(PACKAGE_ROOT, "dist");

/** A file finds its neighbours by `import.meta.url`, which must still point at its source. */
const keepImportMetaUrl: Plugin = {
  name: "keep-import-meta-url",
  setup(compiler): void {
    compiler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const source = JSON.stringify(relative(DIST, path).replaceAll(sep, "/"));
      const url = `new URL(${source}, import.meta.url).href`;
      return {
        contents: readFileSync(path, "utf8").replaceAll("import.meta.url", url),
        loader: "ts",
      };
    });
  },
};

rmSync(DIST, { recursive: true, force: true });
await build({
  absWorkingDir: PACKAGE_ROOT,
  entryPoints: {
    testing: "fixtures/openai/testing/index.ts",
    vitest: "fixtures/openai/testing/vitest.ts",
    kit: "grader/toolbox/public-kit.ts",
  },
  outdir: DIST,
  bundle: true,
  splitting: true,
  packages: "external",
  format: "esm",
  platform: "node",
  target: "node20",
  plugins: [keepImportMetaUrl],
});
const tsc = join(PACKAGE_ROOT, "node_modules", "typescript", "bin", "tsc");
execFileSync(process.execPath, [tsc, "--project", join(PACKAGE_ROOT, "tsconfig.package.json")], {
  stdio: "inherit",
});
