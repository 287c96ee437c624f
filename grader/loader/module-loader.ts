import { register } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { explainError } from "./explain-error.ts";
import { LearnerError, problemOf, type SourceLocation } from "./learner-error.ts";
import {
  ENTRY_SCHEME,
  type EntryRequest,
  HEARTBEAT_MS,
  type HooksData,
  PACKAGE_GETTER,
} from "./loader-protocol.ts";
import { isStoodIn, type ModuleView } from "./module-view.ts";
import { lineOf } from "./source-text.ts";

export type Exports = Record<string, unknown>;
export type ImportModule = (specifier: string) => Promise<Exports>;

let importModule: ImportModule;
let lastGeneration = 0;

/** Starts the loader's thread. Called once a process, by its launcher. */
export function installLoader(buildDir: string, nativeImport: ImportModule): void {
  importModule = nativeImport;
  const heartbeat = new Int32Array(new SharedArrayBuffer(4));
  setInterval(() => Atomics.add(heartbeat, 0, 1), HEARTBEAT_MS).unref();
  register<HooksData>(pathToFileURL(join(buildDir, "hooks.mjs")), {
    data: { buildDir, heartbeat },
  });
}

/** Says what a learner gets for `import "<package>"`. */
export function providePackages(get: (name: string) => Exports): void {
  Object.defineProperty(globalThis, Symbol.for(PACKAGE_GETTER), { value: get });
}

/** Loads a learner's files. Each instance runs them afresh, so no state passes between two. */
export class ModuleLoader {
  readonly #generation = ++lastGeneration;

  constructor(readonly view: ModuleView) {}

  async import(path: string): Promise<Exports> {
    try {
      return await this.#import(path, this.#generation);
    } catch (error) {
      const problem = explainError(error, this.view);
      const text =
        problemOf(error) || problem.kind ? problem.text : `${path} did not load. ${problem.text}`;
      throw new LearnerError(text, {
        kind: problem.kind ?? "load",
        at: problem.at ?? { file: path },
      });
    }
  }

  /** Runs a file as Node runs its main script. Once a process. */
  async runAsScript(path: string): Promise<void> {
    process.argv = [process.execPath, join(this.view.root, path)];
    await this.#import(path, 0);
  }

  async exportOf<Value>(path: string, name: string): Promise<Value> {
    const exports = await this.import(path);
    if (exports[name] !== undefined) return exports[name] as Value;
    throw new LearnerError(explainMissingExport(path, name, exports), {
      kind: "load",
      at: this.#find(
        path,
        "default" in exports ? "export default" : new RegExp(`\\b${name}\\b`, "i"),
      ),
    });
  }

  /** Where the learner declares something. */
  locate(path: string, name: string): SourceLocation {
    return this.#find(path, new RegExp(`\\b(const|let|var|function|class)\\s+${name}\\b`));
  }

  #find(path: string, pattern: RegExp | string): SourceLocation {
    if (isStoodIn(this.view, path)) return { file: path };
    return { file: path, line: lineOf(join(this.view.root, path), pattern) };
  }

  #import(path: string, generation: number): Promise<Exports> {
    const request: EntryRequest = { view: this.view, path, generation };
    return importModule(ENTRY_SCHEME + encodeURIComponent(JSON.stringify(request)));
  }
}

function explainMissingExport(path: string, name: string, exports: Exports): string {
  const names = Object.keys(exports);
  if (names.includes(name)) return `${path} exports ${name}, but its value is undefined.`;
  const missing = `${path} must export ${name}`;
  const plain = (text: string): string => text.toLowerCase().replaceAll("_", "");
  const lookalike = names.find((other) => plain(other) === plain(name));
  if (lookalike) return `${missing}, and exports ${lookalike}. Check the spelling and letter case.`;
  if (names.includes("default")) {
    return `${missing} by name, and has a default export. Write \`export const ${name}\`, or \`export { ${name} }\`.`;
  }
  return `${missing}. It exports ${names.join(", ") || "nothing"}.`;
}
