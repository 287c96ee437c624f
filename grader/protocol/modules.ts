// The runner finds, reads and compiles a learner's files, and a step's process only runs them.
import type { Problem } from "../course/learner-error.ts";
import type { ModuleFile, ModuleView } from "./module-view.ts";

export interface ModuleRequest {
  view: ModuleView;
  /** What `importer` imports or, with no importer, a path within the module. */
  specifier: string;
  importer?: ModuleFile;
}

/** A file as an ES module, with its source map as JSON. */
export interface CompiledModule {
  file: ModuleFile;
  code: string;
  map: string;
}

/** `isMissing` tells an import that leads nowhere from a file that does not compile. */
export type FetchedModule = CompiledModule | { problem: Problem; isMissing?: true };

export interface ModuleSource {
  fetchModule(request: ModuleRequest): Promise<FetchedModule>;
}

export interface FileWatcher {
  /**
   * A path within the module has been read, and held what `digest` stands for. With no digest the
   * learner's code writes to it, so it is their output and no part of what the verdict rests on.
   */
  fileUsed(path: string, digest: string | undefined): void;
}
