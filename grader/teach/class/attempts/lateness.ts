// Canvas says what is late in its download, and Moodle in its worksheet. The others give the time.
import type { Export } from "../roster/exports.ts";
import type { Submission } from "../roster/layouts.ts";
import { type Attempt, firstReading, inTimeOrder } from "./attempt.ts";

export interface Lateness {
  isLate: boolean;
  /** Why it cannot be told. With a penalty at stake there is then no mark. */
  doubt?: string;
  /** It did not come through the platform, so it is on time unless the instructor says otherwise. */
  isAssumed?: boolean;
}

interface Evidence {
  /** The learner's id in the roster. */
  id: string;
  attempts: Attempt[];
  exports: Export[];
  due?: string;
}

const NEW_EXPORT =
  "Export the worksheet again and pass it with --roster, or set `late` in overrides.yaml.";

export function latenessOf(attempt: Attempt, evidence: Evidence): Lateness {
  const { platform, late = false, time } = attempt.sender;
  const { attempts, due } = evidence;
  if (platform === "canvas") return { isLate: late };
  if (platform === "moodle") return byWorksheets(attempt, evidence);
  if (time !== undefined) return { isLate: due !== undefined && time > due };
  if (platform) {
    const doubt = `The time in ${attempt.sender.source} cannot be read. Set \`late\` in overrides.yaml.`;
    return { isLate: false, doubt };
  }
  // What follows late work is late too.
  const inOrder = inTimeOrder(attempts);
  const last = inOrder.slice(0, inOrder.indexOf(attempt)).findLast(({ sender }) => sender.platform);
  const before = last && latenessOf(last, evidence);
  if (before?.isLate || before?.doubt) return before;
  // The worksheet describes the latest upload, so it says nothing of an email that came before one.
  const hasUpload = attempts.some(({ sender }) => sender.platform);
  const isLate = !hasUpload && Boolean(sheetsOf(evidence).at(-1)?.isLate);
  return { isLate, isAssumed: !isLate && (last !== undefined || evidence.exports.length > 0) };
}

/** A worksheet describes the latest submission at the time of its export, which may be another one. */
function byWorksheets(attempt: Attempt, evidence: Evidence): Lateness {
  if (evidence.exports.length === 0) return { isLate: false };
  const { attempts } = evidence;
  const { seen } = firstReading(attempt, attempts);
  const others = attempts.filter(
    (other) => other.sender.platform === "moodle" && firstReading(other, attempts) === other,
  );
  const previous = others.findLast((other) => other.seen < seen);
  const next = others.find((other) => other.seen > seen);
  const sheets = sheetsOf(evidence);
  const ofPrevious =
    previous &&
    (sheets.find((sheet) => sheet.seen >= previous.seen && sheet.seen < seen) ??
      sheets.findLast((sheet) => sheet.seen < seen));
  const isOutdated = ({ isLate, isCertain, modified, seen: exported }: Sheet): boolean => {
    if (isLate) return false;
    if (ofPrevious && modified) return modified === ofPrevious.modified;
    return exported < seen && (ofPrevious !== undefined || !isCertain);
  };
  const usable = sheets.filter((sheet) => !isOutdated(sheet));
  const since = usable.filter(
    (sheet) => sheet.seen >= seen && sheet.seen < (next?.seen ?? Infinity),
  );
  // If a later submission was on time, so was this one.
  const first =
    since[0] ??
    usable.findLast((sheet) => sheet.seen < seen) ??
    usable.find((sheet) => sheet.isLate === false);
  if (!first) {
    return {
      isLate: false,
      doubt: `The worksheet is older than this work, so it cannot tell whether the work is late. ${NEW_EXPORT}`,
    };
  }
  // An extension changes the status of the same submission.
  const own =
    usable.findLast(
      ({ modified, seen }) =>
        modified === first.modified && (modified !== "" || seen < (next?.seen ?? Infinity)),
    ) ?? first;
  if (own.isLate === undefined) {
    return {
      isLate: false,
      doubt: `The roster says "${own.status}". Set \`late\` to true or false in overrides.yaml.`,
    };
  }
  if (!next && !own.isLate && usable.at(-1)?.isLate) {
    const doubt =
      "The worksheet shows a late submission that is newer than the download. Download the submissions again, or set `late` in overrides.yaml.";
    return { isLate: false, doubt };
  }
  return { isLate: own.isLate };
}

type Sheet = Submission & { seen: number };

function sheetsOf({ id, exports }: Evidence): Sheet[] {
  return exports.flatMap(({ roster, seen }) => {
    const submission = roster.find(id)?.submission;
    return submission ? [{ ...submission, seen }] : [];
  });
}
