import { z } from "zod";
import type { Step } from "../../course/course.ts";
import { digestOf } from "../../files.ts";
import type { CheckInfo } from "../../protocol/catalogue.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { isOwnSteps } from "../../workspace/own-steps.ts";
import { readStored, statePath, writeStored } from "../../workspace/stored-file.ts";

type HintedCheck = CheckInfo & { hintsKey?: string };

export interface Hint {
  check: CheckInfo;
  /** Counted from 1. */
  number: number;
  /** Every hint of this check had been shown before. */
  isRepeat: boolean;
  isRemembered: boolean;
}

/** How many hints have been shown: by module, then by "step id/check id". */
type Shown = Record<string, Record<string, number>>;

const VERSION = 1;
const hintsSchema = z.object({ shown: z.record(z.string(), z.record(z.string(), z.int().min(0))) });

/** A check's hints for one failure. Those that the failure brings are counted apart from the usual. */
export function withHintsFor(check: CheckInfo, failure?: { hints?: string[] }): HintedCheck {
  const hints = failure?.hints;
  if (!hints || hints.join("\n") === check.hints.join("\n")) return check;
  return { ...check, hints, hintsKey: digestOf(hints.join("\n")) };
}

function keyOf(step: Step, { id, hintsKey }: HintedCheck): string {
  return [step.id, id, hintsKey].filter(Boolean).join("/");
}

/** Hands out a module's hints one at a time. */
export class Hints {
  readonly #file = statePath("hints.json");
  readonly #moduleKey: string;
  #unstored: Record<string, number> = {};

  constructor(module: LearnerModule) {
    this.#moduleKey = isOwnSteps(module) ? "steps" : module.root;
  }

  /** The latest hint of each of these checks that has had one. It spends none. */
  taken(step: Step, checks: CheckInfo[]): Hint[] {
    const { counts } = this.#read();
    return checks.flatMap((check) => {
      const number = Math.min(counts[keyOf(step, check)] ?? 0, check.hints.length);
      return number > 0 ? { check, number, isRepeat: true, isRemembered: true } : [];
    });
  }

  next(step: Step, check: CheckInfo): Hint {
    const { shown, counts } = this.#read();
    const key = keyOf(step, check);
    const before = counts[key] ?? 0;
    const number = Math.min(before + 1, check.hints.length);
    const isRemembered = this.#store(shown, { ...counts, [key]: number });
    return { check, number, isRepeat: number <= before, isRemembered };
  }

  #read(): { shown: Shown; counts: Record<string, number> } {
    const { shown } = readStored(this.#file, VERSION, hintsSchema, { shown: {} });
    return { shown, counts: { ...shown[this.#moduleKey], ...this.#unstored } };
  }

  #store(shown: Shown, counts: Record<string, number>): boolean {
    try {
      writeStored(this.#file, { version: VERSION, shown: { ...shown, [this.#moduleKey]: counts } });
      this.#unstored = {};
      return true;
    } catch {
      this.#unstored = counts;
      return false;
    }
  }
}
