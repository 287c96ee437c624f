// Which of a learner's attempts counts. It depends on the record alone, and not on the order of runs.
import { type Step, stepOfPath } from "../../../course/course.ts";
import type { Files } from "../../../files.ts";
import { listed } from "../../submission/refusal.ts";
import {
  type Attempt,
  BEFORE_THE_RECORD,
  inTimeOrder,
  isOrdered,
  type WorkStore,
} from "./attempt.ts";
import { overlaid, ownCode } from "./overlay.ts";

export interface Counted {
  attempt: Attempt;
  /** From 1, in the order of arrival. */
  number: number;
  /** The digest of what is graded: the attempt's files, and any that it lacks and an earlier one had. */
  work?: string;
  refusal?: Attempt["refusal"];
  /** For the learner and the instructor: what was passed over or filled in. */
  remarks: string[];
}

/** `attempts` are in the order of arrival, and `chosen` is the number that an override gives. */
export function countedOf(
  attempts: Attempt[],
  chosen: number | undefined,
  { steps, store }: { steps: Step[]; store: WorkStore },
): Counted | undefined {
  const numberOf = (attempt: Attempt): number => attempts.indexOf(attempt) + 1;
  const named = (attempt: Attempt): string => `${numberOf(attempt)} (${attempt.sender.source})`;
  const inOrder = inTimeOrder(attempts);
  const readable = inOrder.filter(({ refusal }) => !refusal);
  const isAssigned = (path: string): boolean =>
    steps.some((step) => step === stepOfPath(path.toLowerCase()));
  const hasAnswers = ({ work }: Attempt): boolean =>
    !work || [...ownCode(store.work(work)).keys()].some(isAssigned);
  const fault = inOrder.find(({ refusal }) => refusal?.kind === "error");
  const attempt =
    attempts[(chosen ?? 0) - 1] ??
    fault ??
    readable.findLast(hasAnswers) ??
    readable.at(-1) ??
    inOrder.at(-1);
  if (!attempt) return undefined;
  const { work, refusal } = attempt;
  const passedOver =
    chosen === undefined && !refusal ? inOrder.slice(inOrder.indexOf(attempt) + 1) : [];
  const remarks = [
    ...(attempt.remarks ?? []),
    ...passedOver.map(
      (each) =>
        `Attempt ${named(each)} is later, and does not count: ${each.refusal?.message ?? "It has only stubs, or steps that are not assigned."}`,
    ),
  ];
  const counted = { attempt, number: numberOf(attempt), work, refusal, remarks };
  if (!work || attempts.length === 1) return counted;

  const own = store.work(work);
  const earlier = readable.slice(0, readable.indexOf(attempt)).filter((each) => each.work);
  const filesOf = (each: Attempt): Files => store.work(each.work ?? "");
  const mayBeOld = mayBeInherited(attempt, attempts);
  const rival = earlier.find(
    (each) => (mayBeOld || isUnordered(each, attempt)) && differ(filesOf(each), own),
  );
  if (rival && chosen === undefined) {
    const message = `Attempts ${named(rival)} and ${named(attempt)} differ, and nothing tells which is later. Choose one with \`attempt\` in overrides.yaml.`;
    return { ...counted, work: undefined, refusal: { kind: "ambiguous", message }, remarks: [] };
  }

  const before = earlier.reduce(
    (files: Files, each) => overlaid(files, filesOf(each), steps).files,
    new Map(),
  );
  const { files, kept } = overlaid(before, own, steps);
  if (kept.length === 0) return counted;
  const filledIn = `Attempt ${counted.number} has no work in ${listed(kept)}, so an earlier attempt's was marked with it.`;
  return { ...counted, work: store.putWork(files), remarks: [...remarks, filledIn] };
}

/** They came in one download. Or an earlier release kept an email, and forgot what that had replaced. */
function isUnordered(earlier: Attempt, later: Attempt): boolean {
  if (isOrdered(earlier, later)) return false;
  const mayBeForgotten =
    earlier.seen === BEFORE_THE_RECORD && !earlier.sender.platform && later.sender.platform;
  return earlier.seen === later.seen || Boolean(mayBeForgotten);
}

/** Release 1.0.0 kept no work, so the next under the same name may be what it marked, or something new. */
function mayBeInherited(own: Attempt, attempts: Attempt[]): boolean {
  const [first, next] = attempts.filter(({ sender }) => sender.source === own.sender.source);
  return first?.inherited !== undefined && next === own && own.sender.attempt === undefined;
}

function differ(one: Files, another: Files): boolean {
  const theirs = ownCode(another);
  return [...ownCode(one)].some(([path, bytes]) => theirs.get(path)?.equals(bytes) === false);
}
