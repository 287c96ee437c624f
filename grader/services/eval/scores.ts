import { plural, shortLine } from "../../../fixtures/text.ts";
import { hang, indent, paint } from "../../report/text.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { count } from "../trace/labels.ts";
import { totalsOf } from "../trace/turns.ts";
import { routeSchema } from "./cases-file.ts";
import { isCounted, passesOf, type Score } from "./suite.ts";

const ROUTE_WIDTH = 10;
const TOOL_WIDTH = 12;
const MAX_LINE_CHARS = 110;
const MAX_EXCUSE_CHARS = 400;

export function alwaysPasses({ trials }: Score): boolean {
  return trials.some(isCounted) && trials.every(({ miss }) => miss === undefined);
}

export function renderScore(score: Score): string {
  const { evalCase, trials } = score;
  const counted = trials.filter(isCounted);
  const excused = trials.flatMap(({ excuse }) => excuse ?? []);
  const { inputTokens, outputTokens } = totalsOf(trials.flatMap(({ activity }) => activity.calls));
  const tokens = count(Math.round((inputTokens + outputTokens) / trials.length));
  const notes = [
    evalCase.id && `${evalCase.id} · ${tokens} tokens a run`,
    excused[0] &&
      `${plural(excused.length, "run")} not counted. ${shortLine(excused[0], MAX_EXCUSE_CHARS)}`,
  ];
  const failing = counted.length > 0 ? paint.red("✗") : paint.yellow("?");
  const { expected } = evalCase;
  const goal = plainText(typeof expected === "string" ? expected : expected.tool);
  const width = routeSchema.safeParse(goal).success ? ROUTE_WIDTH : TOOL_WIDTH;
  const lead = `${`${passesOf(counted)}/${counted.length}`.padEnd(7)} ${goal.padEnd(width)}`;
  const line = (text: string): string => plainText(shortLine(text, MAX_LINE_CHARS));
  const lines = [
    line(evalCase.text),
    ...[...new Set(trials.flatMap(({ miss }) => miss ?? []))].map((miss) => paint.red(line(miss))),
    ...notes.flatMap((note) => (note ? paint.dim(plainText(note)) : [])),
  ];
  return hang(
    `  ${alwaysPasses(score) ? paint.green("✓") : failing} ${lead}`,
    lines.join("\n"),
    4 + lead.length,
  );
}

/** The two kinds of case are never mixed in one rate. */
export function renderSplits(scores: Score[], noun: string): string {
  const heldOut = scores.filter(({ evalCase }) => evalCase.heldOut);
  if (heldOut.length === 0) return renderRates(scores, noun);
  const splits = {
    "Development cases": scores.filter(({ evalCase }) => !evalCase.heldOut),
    "Held-out cases": heldOut,
  };
  return Object.entries(splits)
    .filter(([, own]) => own.length > 0)
    .map(([title, own]) => `${paint.bold(title)}\n${renderRates(own, noun)}`)
    .join("\n\n");
}

/** The pass rate flatters an agent: a customer meets one run, so each message must always pass. */
function renderRates(all: Score[], noun: string): string {
  const scores = all.filter(({ trials }) => trials.some(isCounted));
  const runs = scores.flatMap(({ trials }) => trials.filter(isCounted));
  const passes = passesOf(runs);
  const steady = scores.filter(alwaysPasses).length;
  const left = all.length - scores.length;
  const rates = [
    `Pass rate        ${percent(passes, runs.length)}  ${passes} of ${plural(runs.length, "run")}`,
    `Pass every time  ${percent(steady, scores.length)}  ${steady} of ${plural(scores.length, noun)}`,
  ];
  const unmeasured = `${plural(left, noun)} could not be measured, so the eval has not passed.`;
  return [...(runs.length > 0 ? rates : []), ...(left > 0 ? [indent(0, unmeasured)] : [])].join(
    "\n",
  );
}

/** Rounded down, so that 100% means all. */
function percent(part: number, whole: number): string {
  return paint.bold(`${Math.floor((100 * part) / whole)}%`.padStart(4));
}
