// Runs a learner's files as ES modules through node:vm. Node's module hooks could do the same, but
// they need a thread of their own, whose start and round trips took a fifth of a step's time.
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { type Module, SourceTextModule } from "node:vm";
import pLimit from "p-limit";
import { LearnerError } from "../../course/learner-error.ts";
import { lineOf } from "../../course/source-text.ts";
import { diskPath, type ModuleFile, type ModuleView } from "../../protocol/module-view.ts";
import { compileFile } from "./compile-file.ts";
import { explainMissingImport } from "./explain-missing-import.ts";
import { type Exports, packageModule } from "./package-modules.ts";
import { resolveImport } from "./resolve-import.ts";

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

  constructor(
    private readonly view: ModuleView,
    private readonly mainScript?: ModuleFile,
  ) {}

  async import(file: ModuleFile): Promise<Exports> {
    return (await this.#run(file)).namespace as Exports;
  }

  async #run(target: ModuleFile | Module): Promise<Module> {
    const module = "path" in target ? await this.#oneAtATime(() => this.#link(target)) : target;
    await module.evaluate();
    return module;
  }

  async #link(entry: ModuleFile): Promise<Module> {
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

  /** Compiles a file and all that it leads to, before linking, which would bury an error's words. */
  async #gather(file: ModuleFile, drafts: Map<string, Draft>): Promise<Module> {
    const path = diskPath(this.view, file);
    const known = this.#linked.get(path) ?? drafts.get(path)?.module;
    if (known?.status === "errored") throw known.error;
    if (known) return known;

    const module = await this.#compile(file, path);
    const imports = new Map<string, Module>();
    drafts.set(path, { file, module, imports });
    for (const specifier of module.dependencySpecifiers) {
      const target = await this.#resolve(file, specifier);
      imports.set(specifier, "path" in target ? await this.#gather(target, drafts) : target);
    }
    return module;
  }

  async #compile(file: ModuleFile, path: string): Promise<SourceTextModule> {
    const url = pathToFileURL(path).href;
    const meta = {
      url,
      filename: path,
      dirname: dirname(path),
      main: file.path === this.mainScript?.path,
      resolve: (specifier: string): string => new URL(specifier, url).href,
    };
    return new SourceTextModule(await compileFile(path, file), {
      identifier: url,
      initializeImportMeta: (target) => Object.assign(target, meta),
      importModuleDynamically: async (specifier) => this.#run(await this.#resolve(file, specifier)),
    });
  }

  async #resolve(importer: ModuleFile, specifier: string): Promise<ModuleFile | Module> {
    try {
      return resolveImport(this.view, importer, specifier) ?? (await packageModule(specifier));
    } catch (error) {
      const why = error instanceof LearnerError ? error.message : "The package has no such part.";
      const line = lineOf(diskPath(this.view, importer), specifier);
      throw new LearnerError(`The import of "${specifier}" failed. ${why}`, {
        kind: "load",
        at: { file: importer.path, line },
      });
    }
  }
}
