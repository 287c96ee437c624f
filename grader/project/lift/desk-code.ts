// Follows imports with the grader's own resolver, so that the project gets the files that were graded.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { type Step, stepOfPath } from "../../course/course.ts";
import { LearnerError } from "../../course/learner-error.ts";
import { stateOf } from "../../course/step-state.ts";
import { releasedTexts } from "../../course/stubs.ts";
import { type Files, fingerprint } from "../../files.ts";
import {
  COPY_FOLDER,
  IS_HANDOUT,
  projectRoot,
  STAND_INS_FOLDER,
  solutionsRoot,
} from "../../paths.ts";
import { diskPath, type ModuleFile, type ModuleView } from "../../protocol/module-view.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { findFile } from "../../runner/modules/find-file.ts";
import { viewOf } from "../../runner/stand-ins.ts";
import { rewriteImports } from "../../workspace/relative-imports.ts";
import { CODE } from "./learner-files.ts";

/** The project's folder for the module. */
export const DESK = "desk";

/** Gathers what the project's own files import from the module, directly or not. */
export class DeskCode {
  /** By path within the project. */
  readonly files: Files = new Map();
  /** The learner's files that were taken, by path within the module. */
  readonly taken = new Set<string>();
  readonly standIns = new Set<Step>();
  /** Imports that led nowhere. An import of types may, so only loading the result can tell. */
  readonly problems = new Set<string>();

  private constructor(
    private readonly views: Map<Step | undefined, ModuleView>,
    private readonly own: Files,
    private readonly fallback: Step,
  ) {}

  /** `own` has the learner's files. Those outside `steps` see the module as `desk` does. */
  static async open(
    module: LearnerModule,
    own: Files,
    desk: Step,
    steps: Step[],
  ): Promise<DeskCode> {
    const views = new Map<Step, ModuleView>();
    for (const step of steps) {
      const view = await viewOf(step, module);
      if ((await stateOf(step, module.root)) !== "started") view.standIns.push(step.id);
      // The whole workbook, run in a handout, must not hand out its solutions.
      if (!IS_HANDOUT && !solutionsRoot()) {
        view.referenceRoot = join(projectRoot(), COPY_FOLDER, STAND_INS_FOLDER);
      }
      views.set(step, view);
    }
    return new DeskCode(views, own, desk);
  }

  /** Adds a file of the project's own, in place of any of the learner's, with all that it imports. */
  addTemplate(path: string, content: Buffer): void {
    this.files.set(path, content);
    if (CODE.test(path)) this.files.set(path, this.#followImports(path, content));
  }

  /** Adds one of the learner's files, with all that it imports. */
  addOwn(path: string, view = this.#viewAt(path)): void {
    this.#add({ path, isStandIn: false }, view);
  }

  #viewAt(path: string): ModuleView {
    return this.views.get(stepOfPath(path)) ?? (this.views.get(this.fallback) as ModuleView);
  }

  /** Gives its path within the project. */
  #add(file: ModuleFile, view: ModuleView): string {
    const content = readFileSync(diskPath(view, file));
    const isAnswer = file.isStandIn && !isHandedOut(file.path, content);
    const path = `${DESK}/${isAnswer ? this.#freeName(file.path) : file.path}`;
    if (this.files.has(path)) return path;

    const step = stepOfPath(file.path);
    if (isAnswer && step) this.standIns.add(step);
    // A file that comes filled in is kept once, and the learner may have added to it.
    const own = isAnswer ? undefined : this.own.get(file.path);
    if (own) this.taken.add(file.path);
    this.files.set(path, own ?? content);
    if (CODE.test(path))
      this.files.set(path, this.#followImports(path, own ?? content, file, view));
    return path;
  }

  /** A stand-in never takes the name of a file that the learner wrote, which other code may import. */
  #freeName(path: string): string {
    const own = this.own.get(path);
    return own && !isHandedOut(path, own) ? path.replace(/\.\w+$/, ".provided$&") : path;
  }

  #followImports(path: string, content: Buffer, importer?: ModuleFile, seen?: ModuleView): Buffer {
    const source = String(content);
    const rewritten = rewriteImports(source, (specifier) => {
      const wanted = posix.join(posix.dirname(path), specifier);
      const within = posix.relative(DESK, wanted);
      if (!importer && within.startsWith("..")) return specifier;
      const view = seen ?? this.#viewAt(within);
      try {
        const found = this.#add(
          findFile(view, within, importer, () => {}),
          view,
        );
        if (isFoundByTsx(wanted, found)) return specifier;
        return posix.relative(posix.dirname(path), found).replace(/^(?!\.\.\/)/, "./");
      } catch (error) {
        if (!(error instanceof LearnerError)) throw error;
        // The start of a computed path, as in import(`./tools/${name}.ts`), or another lab's data.
        const prefix = within + (wanted.endsWith("/") ? "/" : "");
        const fitting = [...this.own.keys()].filter((one) => within && one.startsWith(prefix));
        for (const one of fitting) if (CODE.test(one) || one === within) this.addOwn(one, view);
        if (fitting.length === 0) this.problems.add(`${path}: ${error.message}`);
        return specifier;
      }
    });
    return rewritten === source ? content : Buffer.from(rewritten);
  }
}

/** Whether this is the file as some release handed it out. */
export function isHandedOut(path: string, content: Buffer): boolean {
  return releasedTexts(path).some(
    (text) => fingerprint(Buffer.from(text)) === fingerprint(content),
  );
}

/** The grader accepts more spellings than this. */
function isFoundByTsx(wanted: string, found: string): boolean {
  const endings = ["", ".ts", ".js", "/index.ts", "/index.js"];
  return endings.some((end) => found === wanted + end) || found === wanted.replace(/js$/, "ts");
}
