import { currentCourse, labelOf, shortName, stepById } from "../../course/course.ts";
import { UsageError } from "../../errors.ts";
import type { CheckReport } from "../../protocol/report.ts";
import type { Grader } from "../../runner/grader.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { type Drill, readDrills } from "../../teach/drills/catalogue.ts";
import { type Desk, diffOf, soundDesk, withBugs } from "../../teach/drills/desk.ts";
import type { Standing } from "../progress/progress.ts";
import { type DrillEntry, readDrillRecord, recordDrill } from "./drill-record.ts";
import { Practice } from "./practice.ts";
import { type Checked, type Coaching, describeDrill, type ListedDrill } from "./state.ts";

export const NO_DRILLS =
  "This project is a handout without drills, because they show the reference's code. An instructor adds them with `drills` in the course file.";

/** A drill shows reference code, so it waits for its step to pass, unless the course does not assign that. */
export function listDrills(standings: Standing[]): ListedDrill[] {
  const record = readDrillRecord();
  return readDrills().map(({ id, stepId, title, level }) => {
    const isOffered =
      !currentCourse().main.includes(stepById(stepId)) ||
      standings.some(({ step, verdict }) => step.id === stepId && verdict?.status === "passed");
    const entry = record[id] ?? ({ status: isOffered ? "new" : "locked", hints: 0 } as const);
    return { id, step: stepId, title, level, ...entry };
  });
}

export function openDrill(name: string, standings: Standing[]): DrillPractice {
  const drills = readDrills();
  if (drills.length === 0) throw new UsageError(NO_DRILLS);
  const drill = drills.find(({ id }) => id === name.toLowerCase());
  if (!drill)
    throw new UsageError(`There is no drill "${name}". To see them: pnpm lab drill --list`);
  const step = stepById(drill.stepId);
  if (listDrills(standings).some(({ id, status }) => id === drill.id && status === "locked")) {
    throw new UsageError(
      `Drill ${drill.id} shows the reference's code for ${labelOf(step).toLowerCase()}, so it opens once your own passes. To check yours: pnpm grade ${shortName(step)}`,
    );
  }
  return new DrillPractice(drill, soundDesk([step]));
}

export class DrillPractice extends Practice {
  constructor(
    private readonly drill: Drill,
    private readonly sound: Desk,
  ) {
    const { id, title, stepId, from, complaint, scene } = drill;
    super({
      ...{ id, name: `drill-${id}`, title: `Drill ${id}: ${title}` },
      desk: withBugs(sound, [drill]),
      complaints: [{ stepId, from, complaint, scene }],
    });
  }

  override open(): LearnerModule {
    const module = super.open();
    recordDrill(this.drill.id);
    return module;
  }

  override async check(grader: Grader, onCheck?: () => void): Promise<Checked> {
    const checked = await super.check(grader, onCheck);
    if (checked.passed) recordDrill(this.drill.id, { status: "solved" });
    return checked;
  }

  override coaching(): Coaching {
    const { hints, explanation } = this.drill;
    const entry = this.#entry;
    const isOver = entry.status !== "started";
    return {
      hints: hints.slice(0, entry.hints),
      hintsLeft: isOver ? 0 : hints.length - entry.hints,
      standing: describeDrill(entry),
      answer: isOver ? { explanation, fix: diffOf(this.about.desk, this.sound) } : undefined,
    };
  }

  takeHint(): void {
    recordDrill(this.drill.id, { hints: Math.min(this.#entry.hints + 1, this.drill.hints.length) });
  }

  showAnswer(): void {
    recordDrill(this.drill.id, { status: "shown" });
  }

  /** Once the bug has been found, or the hints have run out. */
  protected override explainsFailures(checks: CheckReport[]): boolean {
    const isFound = checks.some(
      ({ id, status }) => id === this.drill.caughtBy && status === "passed",
    );
    return isFound || this.coaching().hintsLeft === 0;
  }

  get #entry(): DrillEntry {
    return readDrillRecord()[this.drill.id] ?? { status: "started", hints: 0 };
  }
}
