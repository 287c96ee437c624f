import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serialize } from "node:v8";
import { type BuildOptions, build, type Plugin } from "esbuild";
import vocabulary from "gpt-tokenizer/bpeRanks/o200k_base";
import { PACKAGE_ROOT } from "../../paths.ts";
import { runBundle } from "../../protocol/cached-bundle.ts";
import { OwnedProcess } from "../processes/owned-process.ts";
import { spawnChild } from "../processes/spawn.ts";
import { deferredPackages, indexedTokenizer, toAscii } from "./quick-start.ts";
import { indexVocabulary, VOCABULARY_FILE } from "./tokenizer/vocabulary-index.ts";

/** These find binaries beside their own files, so they stay where they were installed. */
const UNBUNDLED = /^(esbuild|tsx|@electric-sql\/[^/]+)(\/|$)/;
/** A second copy of one of these would break `instanceof` and the SDK's global state. */
const SINGLE_COPY =
  /^(zod|openai|@openai\/agents(-core)?|@modelcontextprotocol\/(server|node)|gpt-tokenizer|pg)(\/|$)/;
const OWN_SOURCE = /[\\/](bin|fixtures|grader)[\\/].*\.[jt]s$/;

/**
 * Compiles the workbook and its packages into a few files. Loading the SDK from `node_modules` is
 * most of the cost of a run, and a bundle with V8's code cache takes a fraction of that.
 */
export async function compileInto(outdir: string): Promise<void> {
  const plugins = [resolveFromPackageRoot(), keepImportMetaUrl()];
  const common: BuildOptions = {
    absWorkingDir: PACKAGE_ROOT,
    outdir,
    bundle: true,
    platform: "node",
    target: "node20",
    keepNames: true,
    logLevel: "silent",
    tsconfigRaw: {},
    external: ["pg-native", "bufferutil", "utf-8-validate"],
    plugins,
  };
  const commonJs: BuildOptions = {
    ...common,
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    // CommonJS has none, and some packages make a `require` from it.
    define: {
      "import.meta.url": JSON.stringify(pathToFileURL(join(PACKAGE_ROOT, "package.json"))),
    },
  };
  await Promise.all([
    build({
      ...common,
      entryPoints: { pglite: "grader/child/pglite-main.ts" },
      format: "esm",
      outExtension: { ".js": ".mjs" },
    }),
    build({
      ...commonJs,
      entryPoints: {
        start: "grader/cli/launch.ts",
        launch: "grader/child/launch.ts",
        offline: "grader/child/limits/offline.ts",
        watchdog: "grader/child/limits/watchdog-thread.ts",
      },
    }),
    buildForCodeCache({
      ...commonJs,
      entryPoints: { cli: "grader/cli/main.ts", child: "grader/child/main.ts" },
      plugins: [indexedTokenizer(), deferredPackages(), ...plugins],
    }),
    writeFile(join(outdir, VOCABULARY_FILE), serialize(indexVocabulary(vocabulary))),
  ]);

  runBundle(outdir, "cli", { hasCodeCache: false }).saveCodeCache();
  const preparing = new OwnedProcess(spawnChild(outdir, "prepare"));
  await preparing.ended.then(() => preparing.stop());
  if (preparing.child.exitCode !== 0)
    throw new Error(`The checks did not load.\n${preparing.stderr}`);
}

/** Bundles in the form that `runBundle` takes. */
async function buildForCodeCache(options: BuildOptions): Promise<void> {
  const { outputFiles } = await build({
    ...options,
    // A script restored from a code cache cannot use import().
    supported: { "dynamic-import": false },
    banner: { js: "(function (module, require, __dirname) {" },
    footer: { js: "})" },
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: "none",
    write: false,
  });
  await Promise.all(outputFiles.map(({ path, text }) => writeFile(path, toAscii(text))));
}

function resolveFromPackageRoot(): Plugin {
  const again = Symbol("resolved once already");
  return {
    name: "resolve-from-package-root",
    setup(compiler): void {
      const filter = new RegExp(`${UNBUNDLED.source}|${SINGLE_COPY.source}`);
      compiler.onResolve({ filter }, async ({ path, pluginData }) => {
        if (pluginData === again) return undefined;
        const found = await compiler.resolve(path, {
          resolveDir: PACKAGE_ROOT,
          kind: "import-statement",
          pluginData: again,
        });
        if (found.errors.length > 0) return { errors: found.errors };
        if (!UNBUNDLED.test(path)) return { path: found.path, sideEffects: found.sideEffects };
        const isEsm = compiler.initialOptions.format === "esm";
        return { path: isEsm ? pathToFileURL(found.path).href : found.path, external: true };
      });
    },
  };
}

/** Our files find their neighbours by `import.meta.url`, which must not move to the cache. */
function keepImportMetaUrl(): Plugin {
  return {
    name: "keep-import-meta-url",
    setup(compiler): void {
      compiler.onLoad({ filter: OWN_SOURCE }, async ({ path }) => {
        if (path.includes("node_modules", PACKAGE_ROOT.length)) return undefined;
        const source = await readFile(path, "utf8");
        const url = JSON.stringify(pathToFileURL(path).href);
        return { contents: source.replaceAll("import.meta.url", () => url), loader: "ts" };
      });
    },
  };
}
