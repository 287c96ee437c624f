// Runs a learner's files as ES modules through node:vm. Node's module hooks could do the same, but
// they need a thread of their own, whose start and round trips took a fifth of a step's time.

import { isBuiltin } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { type Module, SourceTextModule } from "node:vm";
import pLimit from "p-limit";
import { LearnerError, problemOf } from "../../course/learner-error.ts";
import { packagesOf } from "../../course/packages.ts";
import { lineOf } from "../../course/source-text.ts";
import { diskPath, type ModuleFile, type ModuleView } from "../../protocol/module-view.ts";
import type { CompiledModule, FetchedModule } from "../../protocol/modules.ts";
import { hideAdditions } from "../guard/guard.ts";
import { explainMissingImport } from "./explain-missing-import.ts";
import { fetchModule } from "./module-source.ts";
import { type Exports, isPath, moduleOf, packageModule } from "./package-modules.ts";

/** A file that is compiled, and not yet linked to what it imports. */
interface Draft {
  file: ModuleFile;
  module: SourceTextModule;
  imports: Map<string, Module>;
}

/** One run of the files that an entry leads to. Each of them runs at most once in it. */
export class ModuleGraph {
  /** By path on disk. */
  readonly #linked = new Map<string, Module>();
  /** Node cannot link two overlapping sets of modules at once. */
  readonly #oneAtATime = pLimit(1);
  #mainPath?: string;

  /** `replaced` has what an import of a file gives in place of that file, by path within the module. */
  constructor(
    private readonly view: ModuleView,
    private readonly replaced: Record<string, Exports> = {},
  ) {}

  /** `path` is within the module. `isMain` runs it as Node runs its main script. */
  async import(path: string, { isMain = false } = {}): Promise<Exports> {
    const entry = compiledOrThrow(await fetchModule({ view: this.view, specifier: path }));
    if (isMain) this.#mainPath = entry.file.path;
    return (await this.#run(entry)).namespace as Exports;
  }

  async #run(target: CompiledModule | Module): Promise<Module> {
    const module = "code" in target ? await this.#oneAtATime(() => this.#link(target)) : target;
    await module.evaluate().finally(hideAdditions);
    return module;
  }

  async #link(entry: CompiledModule): Promise<Module> {
    const drafts = new Map<string, Draft>();
    const module = await this.#gather(entry, drafts);
    if (drafts.size === 0) return module;
    const importsOf = new Map<Module, Draft["imports"]>(
      Array.from(drafts.values(), (draft) => [draft.module, draft.imports]),
    );
    try {
      await module.link((specifier, from) => importsOf.get(from)?.get(specifier) as Module);
    } catch (error) {
      throw explainMissingImport(error, [...drafts.values()], this.view) ?? error;
    }
    for (const [path, draft] of drafts) this.#linked.set(path, draft.module);
    return module;
  }

  /** Fetches a file and all that it leads to, before linking, which would bury an error's words. */
  async #gather(compiled: CompiledModule, drafts: Map<string, Draft>): Promise<Module> {
    const { file } = compiled;
    const path = diskPath(this.view, file);
    const known = this.#linked.get(path) ?? drafts.get(path)?.module;
    if (known?.status === "errored") throw known.error;
    if (known) return known;

    const module = this.#instantiate(compiled, path);
    const imports = new Map<string, Module>();
    drafts.set(path, { file, module, imports });
    // All are asked for at once, and the first that fails in the order of the text is reported.
    const asked = module.dependencySpecifiers.map((specifier) => this.#resolve(file, specifier));
    await Promise.allSettled(asked);
    for (const [index, specifier] of module.dependencySpecifiers.entries()) {
      const target = await (asked[index] as (typeof asked)[number]);
      imports.set(specifier, "code" in target ? await this.#gather(target, drafts) : target);
    }
    return module;
  }

  #instantiate({ file, code, map }: CompiledModule, path: string): SourceTextModule {
    const url = pathToFileURL(path).href;
    const meta = {
      url,
      filename: path,
      dirname: dirname(path),
      main: file.path === this.#mainPath,
      resolve: (specifier: string): string => resolveUrl(specifier, url),
    };
    // For a debugger only, since it doubles the text that each check has V8 read.
    const inlineMap = process.env.WORKBOOK_INSPECT
      ? `//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString("base64")}`
      : "";
    return new SourceTextModule(code + inlineMap, {
      identifier: url,
      initializeImportMeta: (target) => Object.assign(target, meta),
      importModuleDynamically: async (specifier) => this.#run(await this.#resolve(file, specifier)),
    });
  }

  async #resolve(importer: ModuleFile, specifier: string): Promise<CompiledModule | Module> {
    const refuse = (why: string): never => {
      const line = lineOf(diskPath(this.view, importer), specifier);
      const at = { file: importer.path, line };
      throw new LearnerError(`The import of "${specifier}" failed. ${why}`, { kind: "load", at });
    };
    if (!isPath(specifier)) {
      return packageModule(specifier, packagesOf(this.view.stepId)).catch((error) =>
        refuse(problemOf(error)?.text ?? "The package has no such part."),
      );
    }
    const fetched = await fetchModule({ view: this.view, specifier, importer });
    if ("isMissing" in fetched) return refuse(fetched.problem.text);
    const compiled = compiledOrThrow(fetched);
    const replacement = this.replaced[compiled.file.path];
    return replacement ? moduleOf(replacement) : compiled;
  }
}

function compiledOrThrow(fetched: FetchedModule): CompiledModule {
  if ("problem" in fetched) throw new LearnerError(fetched.problem.text, fetched.problem);
  return fetched;
}

function resolveUrl(specifier: string, base: string): string {
  if (isPath(specifier)) return new URL(specifier, base).href;
  if (isBuiltin(specifier)) return specifier.replace(/^(node:)?/, "node:");
  throw new LearnerError(
    `import.meta.resolve("${specifier}") has no file to give: the workbook's packages are compiled ` +
      "into the grader. Import the package by its name.",
  );
}
