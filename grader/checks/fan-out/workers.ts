// Who was started, on what, and when.
import {
  CheckFailure,
  holds,
  type ModelCall,
  plural,
  textSentIn,
  type World,
  within,
} from "../../toolbox/index.ts";
import { openings } from "./model.ts";
import type { Reviewed } from "./reviews.ts";
import { namedIn, subjectOf, textOf } from "./subjects.ts";

/** Only workers that take turns ever wait this long. */
const PATIENCE_MS = 3_000;

/** What a worker was sent beyond its own subject. */
function surplusOf(call: ModelCall, { text, subjects, standing }: Reviewed): string | undefined {
  if (text && holds(textSentIn(call), text)) return "the customer's whole message";
  const input = textOf(call, "input");
  const named = namedIn(call, "input", standing).filter((subject) => input.includes(subject));
  if (named.length > 1) return named.join(" and ");
  const isListed = subjects.length > 2 && subjects.every((subject) => input.includes(subject));
  return isListed ? subjects.join(" and ") : undefined;
}

export function expectOneWorkerEach(done: Reviewed): void {
  const { subjects, calls, file, standing } = done;
  const workers = openings(calls);
  for (const call of workers) {
    const surplus = surplusOf(call, done);
    if (!surplus) continue;
    throw new CheckFailure({
      expected: "Each worker is sent its own subject, and no other.",
      happened: `One was sent ${surplus}.`,
      file,
      advice: "Give the nested run only the subject that it is to review.",
      mark: { call, note: "sees too much" },
      hints: [
        "The workers run, but one is told of more than its own subject.",
        "Pass run() only that subject as its input, without the customer's message.",
      ],
    });
  }
  const covered = workers.map((call) => subjectOf(call, standing));
  if (covered.toSorted().join() === subjects.toSorted().join()) return;
  throw new CheckFailure({
    expected: `One worker runs for each of: ${subjects.join(", ")}.`,
    happened: `${plural(workers.length, "worker")} ran${covered.length > 0 ? `, for: ${covered.join(", ")}` : ""}.`,
    file,
    advice:
      "A worker is an agent with listInvoices and getServiceStatus, run once on each subject.",
  });
}

/** Holds each worker's first reply until so many have asked. */
export function holdWorkers(world: World, count: number): void {
  let arrived = 0;
  let release = (): void => {};
  const everyone = new Promise<void>((resolve) => {
    release = resolve;
  });
  world.api.beforeReply = async (call) => {
    if (openings([call]).length === 0) return;
    if (++arrived < count) await within(PATIENCE_MS, everyone);
    release();
  };
}

export function expectOverlap(done: Reviewed): void {
  expectOneWorkerEach(done);
  const workers = openings(done.calls);
  const firstReply = Math.min(...workers.map(({ endedAt }) => endedAt ?? Infinity));
  const late = workers.find(({ askedAt }) => askedAt > firstReply);
  if (!late) return;
  throw new CheckFailure({
    expected: "Every worker has sent its first request before any of them is answered.",
    happened: `The worker for ${subjectOf(late, done.standing)} started only after another had its reply.`,
    file: done.file,
    advice: "What makes one wait for another: an await in a loop, or parallelToolCalls: false?",
    mark: { call: late, note: "starts late" },
    hints: [
      "Each subject has its worker, but they run one after another.",
      "Leave parallelToolCalls alone, and put no queue around the worker. In your own code, start all the runs, and then await Promise.all.",
    ],
  });
}
