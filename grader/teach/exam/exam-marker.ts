import { stepById } from "../../course/course.ts";
import type { Files } from "../../files.ts";
import type { Drill } from "../drills/catalogue.ts";
import { filesOfDesk, withBugs } from "../drills/desk.ts";
import type { Examiner, Verdicts } from "../marks/examiner.ts";
import { formatMark, type MarkedReport } from "../marks/marks.ts";
import type { Scheme } from "../marks/scheme.ts";
import { listed } from "../submission/refusal.ts";
import { markExam } from "./exam-marks.ts";
import { bugsOf, type Candidate, type ExamKey, stampsOn } from "./key.ts";

/** Marks a desk on its owner's bugs. Any other desk lacks those bugs, and would earn in full. */
export class ExamMarker {
  readonly #caught = new Map<string, Promise<string[]>>();

  constructor(
    private readonly key: ExamKey,
    private readonly scheme: Scheme,
    private readonly examiner: Examiner,
  ) {}

  /**
   * Gives the marks, or why the work is held. That may name a classmate. `handedIn` is `work`
   * without the files that an earlier attempt filled in.
   */
  async mark(
    verdicts: Verdicts,
    work: Files,
    handedIn: Files,
    own?: Candidate,
  ): Promise<MarkedReport | string> {
    const stamps = stampsOn(work);
    const others = this.key.candidates.filter((one) => one !== own && stamps.has(one.stamp));
    const [other] = others;
    if (other && stamps.size === 1) {
      const { marks } = await this.#markOn(verdicts, other, []);
      return `This is the desk that was made for ${other.name}. On that desk's bugs it would earn ${formatMark(marks)}.`;
    }
    if (other)
      return `It has files from the desk that was made for ${listed(others.map(({ name }) => name))}.`;
    if (!own) return "The exam has no desk for this learner. Is their id in the exam's roster?";
    if (!stampsOn(handedIn).has(own.stamp))
      return "No file has the first line of this learner's exam desk, so it may be their homework or the reference.";

    const replaced = Object.keys(this.key.desk).filter(
      (path) => !String(work.get(path)).includes(own.stamp),
    );
    const doubt = `These files are missing, or lack the first line that they were handed out with: ${listed(replaced)}.`;
    const doubts = replaced.length > 0 ? [doubt] : [];
    return this.#markOn(verdicts, own, doubts);
  }

  async #markOn(
    { report, remarks = [] }: Verdicts,
    candidate: Candidate,
    doubts: string[],
  ): Promise<MarkedReport> {
    const caught: Record<string, string[]> = {};
    for (const drill of bugsOf(this.key, candidate)) {
      const found = this.#caught.get(drill.id) ?? this.#findCaught(drill);
      this.#caught.set(drill.id, found);
      caught[drill.stepId] = await found;
    }
    return markExam(report, this.scheme, caught, [...remarks, ...doubts]);
  }

  async #findCaught(drill: Drill): Promise<string[]> {
    const files = filesOfDesk(withBugs(this.key.desk, [drill]));
    const failing = await this.examiner.failingOn(
      stepById(drill.stepId),
      files,
      `drill-${drill.id}`,
    );
    if (failing.length === 0) throw new Error(`No check notices the bug in ${drill.stepId}.`);
    return failing;
  }
}
