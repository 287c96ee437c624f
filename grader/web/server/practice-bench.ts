// A page whose address has `practice=4a` edits that drill's desk, with the usual editor and playground.
import type { IncomingMessage } from "node:http";
import type { WebSocket } from "ws";
import { digestOf } from "../../files.ts";
import type { Grader } from "../../runner/grader.ts";
import { currentExam, EXAM_ID } from "../../services/exam/sit-exam.ts";
import type { RealModel } from "../../services/live/real-model.ts";
import { Playground } from "../../services/playground/playground.ts";
import { DrillPractice, openDrill } from "../../services/practice/drills.ts";
import type { Practice } from "../../services/practice/practice.ts";
import { resetDesk, undoDesk } from "../../services/practice/work-on.ts";
import type { Standing } from "../../services/progress/progress.ts";
import { TypeChecker } from "../../services/type-check/type-checker.ts";
import { watchSaves } from "../../services/watch/saves.ts";
import type { Handlers, PageSetup } from "../protocol.ts";
import { Drafts } from "./drafts.ts";
import { handlersFor, refuse } from "./handlers.ts";
import { Pages } from "./pages.ts";
import { StepFiles } from "./step-files.ts";

interface BenchOptions {
  grader: Grader;
  live?: RealModel;
  poll: boolean;
  standings(): Standing[];
}

interface Bench {
  setup: Partial<PageSetup>;
  join(page: WebSocket): void;
  close(): Promise<unknown>;
}

export class PracticeBenches {
  readonly #benches = new Map<string, Promise<Bench>>();

  constructor(private readonly options: BenchOptions) {}

  /** Undefined for a request that is about the learner's own steps. */
  of({ url = "" }: IncomingMessage): Promise<Bench> | undefined {
    const id = new URLSearchParams(url.split("?")[1]).get("practice")?.toLowerCase();
    if (!id) return undefined;
    const bench = this.#benches.get(id) ?? this.#open(id);
    this.#benches.set(id, bench);
    bench.catch(() => this.#benches.delete(id));
    return bench;
  }

  close(): Promise<unknown> {
    return Promise.allSettled(
      [...this.#benches.values()].map(async (bench) => (await bench).close()),
    );
  }

  async #open(id: string): Promise<Bench> {
    const practice = id === EXAM_ID ? currentExam() : openDrill(id, this.options.standings());
    return openBench(practice, this.options, () => this.#benches.delete(id));
  }
}

/** It closes with its last page, so that a morning of drills leaves no processes behind. */
async function openBench(
  practice: Practice,
  options: BenchOptions,
  onClose: () => void,
): Promise<Bench> {
  const { grader, live, poll } = options;
  const { name, title, complaints } = practice.about;
  const stepIds = complaints.map(({ stepId }) => stepId);
  const module = practice.open();
  const pages = new Pages();
  const drafts = new Drafts(practice.draftsDir);
  const types = new TypeChecker(module.root);
  const onChange = pages.drawPlayground.bind(pages);
  const playground = new Playground({ grader, module, model: live, desk: name, onChange });
  const session = { state: { module, standings: [] }, send() {}, types };

  let revision = 0;
  const tellOfChange = (): void =>
    pages.tell({
      ...{ standings: {}, stepId: "", stage: 1, stageTitles: [], isUntried: true },
      ...{ traces: {}, typeErrors: [], offersStart: false, hints: {}, revision: ++revision },
    });
  tellOfChange();
  const stopWatching = await watchSaves(module.root, poll, tellOfChange);
  const close = (): Promise<unknown> => {
    onClose();
    return Promise.all([stopWatching(), types.close(), playground.close()]);
  };

  const own: Partial<Handlers> = {
    readStep: (step) => new StepFiles(module.root, true).contentsOf(step),
    start: refuse,
    readSolution: refuse,
    reset: () => resetDesk(practice),
    undo: () => undoDesk(practice),
    readPractice: () => practice.state(grader),
    replayPractice: () => practice.replay(grader),
    checkPractice: () => practice.check(grader),
    coach(wanted) {
      if (!(practice instanceof DrillPractice)) refuse();
      else if (wanted === "hint") practice.takeHint();
      else practice.showAnswer();
    },
  };
  let joined = 0;
  return {
    setup: { project: digestOf(module.root), label: module.label, practice: { title, stepIds } },
    close,
    join(page) {
      joined++;
      pages.join(page, { ...handlersFor(page, { session, playground, drafts }), ...own });
      page.on("close", () => {
        drafts.release(page);
        if (--joined === 0) close().catch(() => {});
      });
    },
  };
}
