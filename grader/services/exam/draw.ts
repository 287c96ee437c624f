import { createHmac } from "node:crypto";
import { labelOf, type Step, stepById } from "../../course/course.ts";
import { UsageError } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import type { Grader } from "../../runner/grader.ts";
import type { Drill } from "../../teach/drills/catalogue.ts";
import { filesOfDesk, soundDesk, withBugs } from "../../teach/drills/desk.ts";
import { withScratchModule } from "../../teach/submission/scratch-module.ts";
import { type Evidence, holdScene } from "../practice/scene.ts";
import { showsSymptom } from "../practice/symptom.ts";

const MEAN_LEVEL = 2;
const MAX_DRAWS = 20_000;

/** Nobody who lacks the seed can work this out, or get the seed from it. */
export function secretOf(seed: string, ...parts: unknown[]): string {
  return createHmac("sha256", seed).update(JSON.stringify(parts)).digest("hex").slice(0, 12);
}

/** Draws one bug in each step. A learner's draw depends on the seed and their id, and not on their classmates. */
export class Draw {
  readonly #held = new Map<string, Promise<Evidence>>();

  constructor(
    private readonly grader: Grader,
    private readonly seed: string,
    private readonly steps: Step[],
    private readonly drills: Drill[],
  ) {}

  async bugsFor(learnerId: string): Promise<Drill[]> {
    const pools = this.steps.map(({ id }) => this.drills.filter(({ stepId }) => stepId === id));
    for (let turn = 0; turn < MAX_DRAWS; turn++) {
      const bugs = pools.map((pool, place) => {
        const number = Number.parseInt(secretOf(this.seed, "bug", learnerId, turn, place), 16);
        return pool[number % pool.length] as Drill;
      });
      const difficulty = bugs.reduce((sum, { level }) => sum + level, 0);
      if (difficulty === MEAN_LEVEL * bugs.length && (await this.combine(bugs))) return bugs;
    }
    throw new UsageError(
      `No bugs in ${this.steps.map(labelOf).join(", ")} can be combined. Choose fewer --steps.`,
    );
  }

  /** Whether each symptom shows beside the earlier steps' bugs, and goes when its own bug is fixed. */
  async combine(bugs: Drill[]): Promise<boolean> {
    for (const [place, bug] of bugs.entries()) {
      const paths = Object.keys(soundDesk([stepById(bug.stepId)]));
      const earlier = bugs
        .slice(0, place)
        .filter(({ stepId }) => paths.some((path) => path.startsWith(stepId)));
      if (earlier.length === 0) continue;
      if (showsSymptom(bug, await this.#hold(bug, earlier))) return false;
      if (!showsSymptom(bug, await this.#hold(bug, [...earlier, bug]))) return false;
    }
    return true;
  }

  #hold(bug: Drill, present: Drill[]): Promise<Evidence> {
    const key = JSON.stringify([bug.stepId, bug.scene, present.map(({ id }) => id)]);
    const held =
      this.#held.get(key) ??
      withScratchModule(filesOfDesk(withBugs(soundDesk(this.steps), present)), (module) =>
        holdScene(bug, { grader: this.grader, module, signal: interruptSignal() }),
      );
    this.#held.set(key, held);
    return held;
  }
}
