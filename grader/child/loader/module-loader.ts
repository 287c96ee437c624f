import { join } from "node:path";
import { LearnerError, problemOf, type SourceLocation } from "../../course/learner-error.ts";
import { lineOf } from "../../course/source-text.ts";
import { isStoodIn, type ModuleView } from "../../protocol/module-view.ts";
import { explainError } from "../stacks/explain-error.ts";
import { ModuleGraph } from "./module-graph.ts";
import type { Exports } from "./package-modules.ts";

/** Loads a learner's files. Each instance runs them afresh, so no state passes between two. */
export class ModuleLoader {
  readonly #graph: ModuleGraph;

  constructor(
    readonly view: ModuleView,
    replaced?: Record<string, Exports>,
  ) {
    this.#graph = new ModuleGraph(view, replaced);
  }

  async import(path: string): Promise<Exports> {
    try {
      return await this.#graph.import(path);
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
    await this.#graph.import(path, { isMain: true });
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
