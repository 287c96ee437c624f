// What makes the child's bundle quick to start. Every step's process pays for that start.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";
import { PACKAGE_ROOT } from "../paths.ts";

/** The SDK imports these at once and seldom uses them. Each takes long to build its schemas. */
const SELDOM_USED = /^(@modelcontextprotocol\/client|@openai\/agents-realtime)$/;

export function indexedTokenizer(): Plugin {
  return {
    name: "indexed-tokenizer",
    setup(compiler): void {
      compiler.onResolve({ filter: /^gpt-tokenizer(\/encoding\/o200k_base)?$/ }, () => ({
        path: join(PACKAGE_ROOT, "grader", "tokenizer", "o200k.ts"),
      }));
    },
  };
}

/** Has a seldom used package run when one of its exports is first read. */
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
        const contents = `for (const name of ${JSON.stringify(names)}) {
          const get = () => require(${JSON.stringify(path)})[name];
          Object.defineProperty(exports, name, { get, enumerable: true });
        }`;
        return { contents, resolveDir: PACKAGE_ROOT };
      });
    },
  };
}

/** V8 keeps a script in half the memory, and Node reads it at the speed of a copy, if it is ASCII. */
export function toAscii(code: string): string {
  // esbuild has escaped strings already, and leaves regular expressions and templates.
  return code.replace(
    /[^\0-\x7f]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
