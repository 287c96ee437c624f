import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { labelOf, type Step, stepById } from "../../course/course.ts";
import { jsonFile, writeFile } from "../../files.ts";
import { interruptSignal } from "../../interrupt.ts";
import { PRACTICE_FOLDER, projectRoot } from "../../paths.ts";
import type { CheckReport, StepReport } from "../../protocol/report.ts";
import { byCause, explanationOf } from "../../report/explanation.ts";
import type { Grader } from "../../runner/grader.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import type { Complaint } from "../../teach/drills/catalogue.ts";
import { type Desk, filesOfDesk } from "../../teach/drills/desk.ts";
import { withScratchModule } from "../../teach/submission/scratch-module.ts";
import { Backups } from "../../workspace/backups.ts";
import { shortPath } from "../../workspace/own-steps.ts";
import { WorkFolder } from "../../workspace/step-folder.ts";
import { statePath } from "../../workspace/stored-file.ts";
import { readTrace, saveTrace } from "../trace/trace-store.ts";
import { holdScene } from "./scene.ts";
import type { Checked, Coaching, HeldScene, PracticeState } from "./state.ts";

export interface Case {
  /** Of its folder in practice/. */
  id: string;
  /** What its traces, its backups and its playground are named after. */
  name: string;
  title: string;
  /** As it is handed out. */
  desk: Desk;
  /** At most one for each step. */
  complaints: Complaint[];
}

/** A desk with bugs in it, in a folder of its own. A drill and an exam are each one of these. */
export class Practice {
  readonly folder: WorkFolder;
  readonly steps: Step[];

  constructor(readonly about: Case) {
    this.steps = about.complaints.map(({ stepId }) => stepById(stepId));
    this.folder = new WorkFolder(
      practicePath(about.id),
      filesOfDesk(about.desk),
      new Backups(statePath(), { id: about.name }),
    );
  }

  /** Where the browser's unsaved text is kept. */
  get draftsDir(): string {
    return statePath("practice-drafts", this.about.name);
  }

  /** Hands the desk out, unless it is there already. */
  open(): LearnerModule {
    // It holds reference code, which must not end up in a learner's public repository.
    if (!existsSync(practicePath(".gitignore"))) {
      writeFile(practicePath(), ".gitignore", Buffer.from("*\n"));
      writeFile(
        practicePath(),
        "tsconfig.json",
        jsonFile({ extends: "../tsconfig.json", include: ["."] }),
      );
    }
    const { dir } = this.folder;
    if (!existsSync(dir)) this.folder.reset();
    return { name: this.about.name, root: realpathSync(dir), label: shortPath(dir) || "." };
  }

  async state(grader: Grader): Promise<PracticeState> {
    const complaints: PracticeState["complaints"] = [];
    for (const complaint of this.about.complaints)
      complaints.push({ ...complaint, ...(await this.#asReported(complaint, grader)) });
    return { title: this.about.title, complaints, coaching: this.coaching() };
  }

  /** Holds each complaint's conversation again, with the learner's code. */
  async replay(grader: Grader): Promise<HeldScene[]> {
    const held: HeldScene[] = [];
    for (const complaint of this.about.complaints) {
      const trace = `${this.traceOf(complaint)}-replay`;
      held.push(await this.#hold(complaint, trace, "replayed", grader, this.open()));
    }
    return held;
  }

  /** Says how many checks fail and not why, since a check's message would name the bug. */
  async check(grader: Grader, onCheck?: () => void): Promise<Checked> {
    const { steps, passed } = await grader.grade({
      ...{ steps: this.steps, module: this.open(), strict: true, onCheck },
      // So that each step is judged on its own bug.
      standIns: this.steps.map(({ id }) => id),
      signal: interruptSignal(),
    });
    const told = steps.flatMap(({ checks }) => {
      const all = this.explainsFailures(checks);
      return byCause(checks.filter(({ detail }) => all || detail?.didNotLoad));
    });
    const failures = told.map(([first]) => `${first.title}\n\n${explanationOf(first)}`);
    return { passed, tallies: steps.map(tallyOf), failures };
  }

  /** An exam has none. */
  coaching(): Coaching | undefined {
    return undefined;
  }

  traceOf(complaint: Complaint): string {
    const { name, complaints } = this.about;
    return complaints.length > 1 ? `${name}-${complaints.indexOf(complaint) + 1}` : name;
  }

  protected explainsFailures(_checks: CheckReport[]): boolean {
    return false;
  }

  /** From the desk as it was handed out, whatever the learner has done to theirs. */
  async #asReported(complaint: Complaint, grader: Grader): Promise<HeldScene> {
    const trace = this.traceOf(complaint);
    const { transcript } = (await readTrace(trace).catch(() => undefined)) ?? {};
    if (transcript) return { stepId: complaint.stepId, trace, transcript };
    return withScratchModule(filesOfDesk(this.about.desk), (module) =>
      this.#hold(complaint, trace, "as reported", grader, module),
    );
  }

  async #hold(
    complaint: Complaint,
    trace: string,
    when: string,
    grader: Grader,
    module: LearnerModule,
  ): Promise<HeldScene> {
    const { stepId } = complaint;
    const evidence = await holdScene(complaint, { grader, module, signal: interruptSignal() });
    saveTrace(trace, {
      title: `${this.about.title} (${when})`,
      stepId,
      isLive: false,
      ...evidence,
    });
    return { stepId, trace, transcript: evidence.transcript };
  }
}

export function practicePath(...parts: string[]): string {
  return join(projectRoot(), PRACTICE_FOLDER, ...parts);
}

function tallyOf({ id, checks }: StepReport): string {
  const passed = checks.filter(({ status }) => status === "passed").length;
  return `${labelOf(stepById(id))}: ${passed} of ${checks.length} checks pass.`;
}
