// What makes a bundle quick to start. Every command and every step's process pays for that start.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { OnResolveResult, Plugin } from "esbuild";
import { PACKAGE_ROOT } from "../../paths.ts";

/** These are imported at once, are seldom used, and take long to load. */
const SELDOM_USED = /^(@modelcontextprotocol\/client|@openai\/agents-realtime|wrap-ansi)$/;

const SPLIT_PATTERNS = /gpt-tokenizer.esm.encodingParams.constants\.js$/;

export function indexedTokenizer(): Plugin {
  const standIn = (file: string): OnResolveResult => ({
    path: join(PACKAGE_ROOT, "grader", "runner", "build", "tokenizer", file),
  });
  return {
    name: "indexed-tokenizer",
    setup(compiler): void {
      compiler.onResolve({ filter: /^gpt-tokenizer(\/encoding\/o200k_base)?$/ }, () =>
        standIn("o200k.ts"),
      );
      compiler.onResolve({ filter: /^\..*constants\.js$/ }, ({ path, resolveDir }) =>
        SPLIT_PATTERNS.test(join(resolveDir, path)) ? standIn("split-patterns.ts") : undefined,
      );
    },
  };
}

/** Has a seldom used package run when an export is first read, or its one function first called. */
export function deferredPackages(): Plugin {
  const namespace = "deferred";
  return {
    name: "deferred-packages",
    setup(compiler): void {
      compiler.onResolve({ filter: SELDOM_USED }, async (request) => {
        const { path, kind, resolveDir, pluginData } = request;
        if (kind !== "import-statement" || pluginData === namespace) return undefined;
        const found = await compiler.resolve(path, { kind, resolveDir, pluginData: namespace });
        // By its ending, esbuild takes the stand-in for CommonJS, whose exports can be getters.
        return { path: `${path}.cjs`, namespace, pluginData: found.path, errors: found.errors };
      });
      compiler.onLoad({ filter: /./, namespace }, async ({ pluginData: path }) => {
        const names = Object.keys(await import(pathToFileURL(path).href));
        const load = `require(${JSON.stringify(path)})`;
        const contents = names.includes("default")
          ? `module.exports = (...args) => ${load}.default(...args)`
          : `for (const name of ${JSON.stringify(names)}) {
              Object.defineProperty(exports, name, { get: () => ${load}[name], enumerable: true });
            }`;
        return { contents, resolveDir: PACKAGE_ROOT };
      });
    },
  };
}

/** Node reads ASCII at the speed of a copy. esbuild escapes strings, but not regular expressions. */
export function toAscii(code: string): string {
  const escaped = (unit: string): string =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return code.replace(/[\u0080-\uffff]/g, escaped);
}
