// A folder for each eval: eval.json says what was measured, and runs/ has a file for each finished run.
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { z } from "zod";
import { UsageError } from "../../errors.ts";
import { readStored, statePath, storedNames, writeStored } from "../../workspace/stored-file.ts";
import { traceFileSchema } from "../trace/trace-schema.ts";
import { groupBy } from "../trace/turns.ts";
import { type Case, caseSchema } from "./cases-file.ts";
import { hashOf } from "./code-version.ts";
import { keyOf, type Score, type Trial } from "./suite.ts";

const VERSION = 1;
const FOLDER = "saved-evals";
/** No name of a user's can start with this. */
const UNNAMED = "_";

const headerSchema = z.object({
  version: z.literal(VERSION),
  stepId: z.string(),
  /** The model, as a person would name it. */
  model: z.string(),
  /** Hashes of the learner's files, and of the model, the seed and the faults. */
  code: z.string(),
  settings: z.string(),
  /** As they were at the latest eval. Runs of any other case are not read. */
  cases: z.array(caseSchema),
});

const runSchema = z.object({
  version: z.literal(VERSION),
  activity: traceFileSchema.pick({ traces: true, spans: true, calls: true }),
  reply: z.string().optional(),
  miss: z.string().optional(),
});

export type EvalHeader = Omit<z.infer<typeof headerSchema>, "version">;

/** The runs of one version. A run is written as it ends, so an interruption loses none. */
export class SavedEval {
  private constructor(
    readonly name: string,
    readonly header: EvalHeader,
  ) {}

  static read(name: string): SavedEval {
    const header = readHeader(name);
    if (header) return new SavedEval(name, header);
    const names = existsSync(statePath(FOLDER)) ? readdirSync(statePath(FOLDER)) : [];
    const saved = names.filter((one) => /^[a-z\d][\w-]*$/.test(one));
    const advice =
      saved.length > 0 ? `The saved evals are: ${saved.join(", ")}.` : "Save one with --save NAME.";
    throw new UsageError(`There is no saved eval named "${name}". ${advice}`);
  }

  /** Continues the eval of this name, or starts it. Without a name, the version itself is the name. */
  static open(given: string | undefined, header: EvalHeader, isFresh = false): SavedEval {
    const name = given ?? UNNAMED + hashOf([header.stepId, header.code, header.settings]);
    const earlier = readHeader(name);
    const saved = new SavedEval(name, header);
    if (earlier && saved.#runNames().length > 0) {
      if (!isFresh) expectSameVersion(name, earlier, header);
      else if (saved.isNamed) saved.#setAside();
      else saved.remove();
    }
    writeStored(statePath(FOLDER, name, "eval.json"), { version: VERSION, ...header });
    return saved;
  }

  get isNamed(): boolean {
    return !this.name.startsWith(UNNAMED);
  }

  /** `index` counts a case's runs from 0. */
  has(evalCase: Case, index: number): boolean {
    return existsSync(this.#runFile(runName(evalCase, index)));
  }

  trial(evalCase: Case, index: number): Trial | undefined {
    const file = this.#runFile(runName(evalCase, index));
    return existsSync(file) ? readStored(file, VERSION, runSchema) : undefined;
  }

  keep(evalCase: Case, index: number, { activity, reply, miss }: Trial): void {
    const file = this.#runFile(runName(evalCase, index));
    writeStored(file, { version: VERSION, activity, reply, miss });
  }

  scores(): Score[] {
    const byCase = groupBy(this.#runNames(), (name) => name.split("-")[0]);
    return this.header.cases.map((evalCase) => ({
      evalCase,
      trials: (byCase.get(hashOf(keyOf(evalCase))) ?? []).map((name) =>
        readStored(this.#runFile(name), VERSION, runSchema),
      ),
    }));
  }

  remove(): void {
    rmSync(statePath(FOLDER, this.name), { recursive: true, force: true });
  }

  /** The runs may have cost money, and their code may be gone, so one backup stays. */
  #setAside(): void {
    const backup = statePath(FOLDER, `${this.name}-replaced`);
    rmSync(backup, { recursive: true, force: true });
    renameSync(statePath(FOLDER, this.name), backup);
  }

  #runNames(): string[] {
    return storedNames(statePath(FOLDER, this.name, "runs")).sort();
  }

  #runFile(name: string): string {
    return statePath(FOLDER, this.name, "runs", `${name}.json`);
  }
}

function runName(evalCase: Case, index: number): string {
  return `${hashOf(keyOf(evalCase))}-${index}`;
}

function readHeader(name: string): EvalHeader | undefined {
  const file = statePath(FOLDER, name, "eval.json");
  if (existsSync(file)) return readStored(file, VERSION, headerSchema);
  if (storedNames(statePath(FOLDER, name, "runs")).length === 0) return undefined;
  throw new UsageError(`${file} is missing, so its runs cannot be used. Delete its folder.`);
}

function expectSameVersion(name: string, earlier: EvalHeader, now: EvalHeader): void {
  const change = [
    earlier.stepId !== now.stepId && `measured ${earlier.stepId}`,
    earlier.code !== now.code && "was run before your code changed",
    earlier.settings !== now.settings && "was run with another model, seed or fault",
  ].find(Boolean);
  if (!change) return;
  throw new UsageError(
    `The saved eval "${name}" ${change}, so new runs cannot be added to it.\nSave this version under another name, or replace that one with --fresh.`,
  );
}
