// Node's module hooks, which run on a thread of their own. Every command loads steps through them.
import { isBuiltin, type LoadHook, type ResolveHook } from "node:module";
import { dirname, isAbsolute, join, posix, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { readCatalogue } from "../build/catalogue.ts";
import { PACKAGE_ROOT } from "../paths.ts";
import { compileFile, originalLine, warmUpCompiler } from "./compile-file.ts";
import { findFile } from "./find-file.ts";
import { LearnerError, type SourceLocation } from "./learner-error.ts";
import {
  ENTRY_SCHEME,
  type EntryRequest,
  type HooksData,
  LEARNER_PACKAGES,
  PACKAGE_GETTER,
  PACKAGE_SCHEME,
} from "./loader-protocol.ts";
import { diskPath, type ModuleFile, type ModuleView } from "./module-view.ts";
import { lineOf } from "./source-text.ts";
import { startWatchdog } from "./watchdog.ts";

interface Served {
  view: ModuleView;
  generation: number;
  file: ModuleFile;
  isScript?: boolean;
}

const served = new Map<string, Served>();
let packageExports: Record<string, string[]> = {};

export function initialize({ buildDir, heartbeat }: HooksData): void {
  startWatchdog(heartbeat, locate);
  setImmediate(warmUpCompiler);
  packageExports = readCatalogue(buildDir).packageExports;
}

export const resolve: ResolveHook = async (specifier, context, next) => {
  if (specifier.startsWith(ENTRY_SCHEME)) {
    const request = decodeURIComponent(specifier.slice(ENTRY_SCHEME.length));
    const { view, path, generation }: EntryRequest = JSON.parse(request);
    return serve({ view, generation, file: findFile(view, path), isScript: generation === 0 });
  }
  const importer = served.get(context.parentURL ?? "");
  if (!importer || isBuiltin(specifier)) return next(specifier, context);

  try {
    const { view, generation } = importer;
    const path = pathImported(specifier, importer);
    if (path !== undefined) {
      return serve({ view, generation, file: findFile(view, path, importer.file) });
    }
    if (Object.hasOwn(packageExports, specifier)) {
      return { url: PACKAGE_SCHEME + specifier, shortCircuit: true };
    }
    refuseForeignPackage(specifier);
    const parentURL = pathToFileURL(join(PACKAGE_ROOT, "package.json")).href;
    return await next(specifier, { ...context, parentURL });
  } catch (error) {
    const why = error instanceof LearnerError ? error.message : "The package has no such part.";
    const line = lineOf(diskPath(importer.view, importer.file), specifier);
    throw new LearnerError(`The import of "${specifier}" failed. ${why}`, {
      kind: "load",
      at: { file: importer.file.path, line },
    });
  }
};

export const load: LoadHook = async (url, context, next) => {
  if (url.startsWith(PACKAGE_SCHEME)) {
    const source = packageSource(url.slice(PACKAGE_SCHEME.length));
    return { format: "module", source, shortCircuit: true };
  }
  const entry = served.get(url);
  if (!entry) return next(url, context);
  const source = await compileFile(fileURLToPath(url), entry.file.path, entry.isScript ?? false);
  return { format: "module", source, shortCircuit: true };
};

function serve(entry: Served): { url: string; shortCircuit: true } {
  const query = entry.generation === 0 ? "" : `?generation=${entry.generation}`;
  const url = pathToFileURL(diskPath(entry.view, entry.file)).href + query;
  if (!served.has(url)) served.set(url, entry);
  return { url, shortCircuit: true };
}

/** The path within the module that a specifier means, or undefined when it names a package. */
function pathImported(specifier: string, { view, file }: Served): string | undefined {
  const isRelative = /^\.\.?(\/|$)/.test(specifier);
  if (isRelative && file.isStandIn) return posix.join(posix.dirname(file.path), specifier);
  const asPath = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
  if (!isRelative && !isAbsolute(asPath)) return undefined;
  const target = isRelative ? join(dirname(diskPath(view, file)), asPath) : asPath;
  return relative(view.root, target).replaceAll(sep, "/");
}

function refuseForeignPackage(specifier: string): void {
  if (LEARNER_PACKAGES.some((name) => `${specifier}/`.startsWith(`${name}/`))) return;
  throw new LearnerError(
    `Steps run on Node's own modules and these packages: ${LEARNER_PACKAGES.join(", ")}.`,
  );
}

/** A module that hands out the one copy of a package, which the main thread holds. */
function packageSource(name: string): string {
  const exports = (packageExports[name] ?? []).map((key, index) => {
    const quoted = JSON.stringify(key);
    return `const e${index} = from[${quoted}]; export { e${index} as ${quoted} };`;
  });
  const getter = `globalThis[Symbol.for("${PACKAGE_GETTER}")]`;
  return [`const from = ${getter}(${JSON.stringify(name)});`, ...exports].join("\n");
}

function locate(url: string, line: number, column: number): SourceLocation | undefined {
  const file = served.get(url)?.file;
  if (!file || file.isStandIn) return undefined;
  return { file: file.path, line: originalLine(fileURLToPath(url), line, column) };
}
