import { indent } from "../../report/text.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { modelFlag } from "../live/flags.ts";
import { joinActivities } from "../trace/activity.ts";
import { costOf } from "../trace/labels.ts";
import { offerTrace } from "../trace/trace-store.ts";
import { type EvalOptions, isShown } from "./options.ts";
import { isCounted, type Score, type Suite } from "./suite.ts";

const MAX_TRACES = 30;
/** Of what a real model or its server did wrong. The trace has the rest. */
const MAX_NOTES = 3;

/** What the runs cost, and where to read them. Empty if no model was called. */
export function closingNotes(suite: Suite, scores: Score[], options: EvalOptions): string {
  const { traceName, desk, subject } = suite;
  const calls = scores.flatMap(({ trials }) => trials.flatMap(({ activity }) => activity.calls));
  if (calls.length === 0) return "";

  const shown = scores.flatMap(({ evalCase, trials }) =>
    isShown(evalCase, options) ? trials : [],
  );
  const failed = shown.filter((trial) => trial.miss ?? trial.broken ?? !isCounted(trial));
  const kept = (failed.length > 0 ? failed : shown).slice(0, MAX_TRACES);
  const title = `The ${failed.length > 0 ? "failed " : ""}runs of the latest eval of ${subject}`;
  const activity = joinActivities(kept.map((trial) => trial.activity));
  const isLive = modelFlag(options) !== undefined;
  const misses = shown.map(({ miss }) => miss);
  const notes = shown.flatMap(({ activity }) => activity.calls.flatMap(({ notes = [] }) => notes));
  const news = [...new Set(notes)].filter((note) => !misses.includes(note)).slice(0, MAX_NOTES);
  return [
    ...news.map((note) => indent(0, plainText(note))),
    costOf(calls),
    kept.length > 0 && offerTrace(traceName, { title, stepId: desk.step.id, isLive, ...activity }),
    !isLive && "The fake model follows word lists. To measure your prompts, add --local or --live.",
  ]
    .filter(Boolean)
    .join("\n");
}
