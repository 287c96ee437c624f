import { z } from "zod";
import type { Step } from "../../course/course.ts";
import { UsageError } from "../../errors.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { isOwnSteps } from "../../workspace/own-steps.ts";
import { readStored, statePath, writeStored } from "../../workspace/stored-file.ts";

const VERSION = 1;
const placesSchema = z.object({ at: z.record(z.string(), z.int().min(1)) });

/** The stage of each step that the learner had open last. Only a bookmark, so it never throws. */
export class Places {
  readonly #isStored: boolean;

  constructor(module: LearnerModule) {
    this.#isStored = isOwnSteps(module);
  }

  of(step: Step): number | undefined {
    return this.#withStored((at) => at[step.id]);
  }

  keep(step: Step, stage: number): void {
    this.#withStored((at, file) => {
      if (at[step.id] === stage) return;
      writeStored(file, { version: VERSION, at: { ...at, [step.id]: stage } });
    });
  }

  #withStored<Result>(
    work: (at: Record<string, number>, file: string) => Result,
  ): Result | undefined {
    if (!this.#isStored) return undefined;
    try {
      const file = statePath("stages.json");
      return work(readStored(file, VERSION, placesSchema, { at: {} }).at, file);
    } catch (error) {
      if (error instanceof UsageError) return undefined;
      throw error;
    }
  }
}
