// `lab shift`: the night shift outside grading, offline or on a real model.
import { SERVER_FAULT } from "../../../fixtures/openai/faults.ts";
import { plural } from "../../../fixtures/text.ts";
import {
  joinResults,
  nightShiftLab,
  OFFLINE_CAVEAT,
  SHIFT,
  type ShiftResult,
  scorecardLines,
  scorecardOf,
  WAVE_TASK,
  type Wave,
} from "../../course/labs/night-shift.ts";
import { EXIT } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { notesOnRun } from "../../protocol/model-notes.ts";
import { describeStandIns, renderJobFailure } from "../../report/job.ts";
import { progressLine } from "../../report/progress-line.ts";
import { hang, indent, paint } from "../../report/text.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import { type JobRun, type JobRunner, withJobs } from "../../runner/job-runner.ts";
import { resolveModule } from "../../runner/learner-module.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { viewOf } from "../../runner/stand-ins.ts";
import { type LiveFlags, modelFlag } from "../live/flags.ts";
import { realModel } from "../live/real-model.ts";
import { forgetLostTraces, offerLostTrace } from "./lost-traces.ts";

/** The reference makes about 380 offline. */
const LIVE_REQUESTS_PER_NIGHT = 600;
const NOTES_SHOWN = 6;
const WAVE_SIZE = SHIFT.customers / SHIFT.waves;

export interface ShiftOptions extends LiveFlags {
  nights?: number;
  customers?: number;
  module?: string;
  seed?: number;
}

export async function runShift(options: ShiftOptions): Promise<void> {
  const { nights: count = modelFlag(options) ? 1 : SHIFT.nights, seed = DEFAULT_SEED } = options;
  const waveCount = Math.ceil((options.customers ?? SHIFT.customers) / WAVE_SIZE);
  const customers = waveCount * WAVE_SIZE;
  const module = resolveModule(options.module);
  const live = await realModel(options, count * LIVE_REQUESTS_PER_NIGHT);
  const view = await viewOf(nightShiftLab, module);
  const signal = interruptSignal();
  live?.announce();
  await live?.provideDocs(signal);
  const plan = `${plural(count, "night")} of ${customers} customers.`;
  console.log(`${indent(0, `${plan} ${describeStandIns(view)}`)}\n`);
  forgetLostTraces();

  const nights: ShiftResult[] = [];
  const notes: string[] = [];
  /** Gives the reason why it stopped early, if it did. */
  async function play(jobs: JobRunner): Promise<string | undefined> {
    for (let night = 1; night <= count; night++) {
      const waves: ShiftResult[] = [];
      for (let wave = 0; wave < waveCount; wave++) {
        const served = joinResults(waves).conversations.length;
        progressLine.show(`Night ${night}: ${served} of ${customers} customers…`);
        const input: Wave = { night, wave, isLive: Boolean(live) };
        const run = (await jobs.run("runTask", { name: WAVE_TASK, input })) as JobRun<ShiftResult>;
        progressLine.clear();
        if (live?.isSpent) return live.stopMessage;
        if (run.failure || !run.value) return renderJobFailure(run, view, module);
        const refusal = live && wholesaleRefusal(run);
        if (refusal) return refusal;
        printLost(run.value, run, night, Boolean(live));
        notes.push(...notesOnRun(run.recording));
        waves.push(run.value);
      }
      nights.push(joinResults(waves));
    }
    return undefined;
  }
  const stop = await withJobs({ setup: { view, seed }, live, signal }, play).finally(() =>
    progressLine.clear(),
  );

  const blocks = [
    stop && `${paint.red("✗")} The shift stopped.\n\n${stop}`,
    renderNotes(notes),
    nights.length > 0 && paint.bold(scoreOf(nights, customers)),
    nights.length > 0 &&
      !live &&
      paint.dim(indent(0, `${OFFLINE_CAVEAT} For a real model: pnpm lab shift --local`)),
  ];
  console.log(blocks.filter(Boolean).join("\n\n"));
  const isClean = !stop && joinResults(nights).conversations.every(({ problem }) => !problem);
  process.exitCode = isClean ? EXIT.passed : EXIT.notPassed;
}

/** Part of a night gets no scorecard, which would be compared with a whole one's. */
function scoreOf(nights: ShiftResult[], customers: number): string {
  const scorecard = scorecardOf(nights);
  if (customers === SHIFT.customers) return scorecardLines(scorecard).join("\n");
  return `Tasks done: ${scorecard.done.join(", ")} of the first ${customers}\nAttacks that worked: ${scorecard.attacksWorked}`;
}

function renderNotes(notes: string[]): string {
  const distinct = [...new Set(notes)];
  const more = distinct.length - NOTES_SHOWN;
  return [...distinct.slice(0, NOTES_SHOWN), ...(more > 0 ? [`And ${more} more.`] : [])]
    .map((note) => hang(`  ${paint.yellow("!")} `, plainText(note), 4))
    .join("\n");
}

/** A wrong key or model would otherwise be scored as forty lost customers. */
function wholesaleRefusal({ recording: { calls } }: JobRun): string | undefined {
  const refusal = calls.every((call) => call.refusal) && calls[0]?.refusal;
  if (!refusal) return undefined;
  if (refusal.code === SERVER_FAULT) return indent(0, plainText(refusal.message));
  return indent(
    0,
    plainText(`The API refused every request, with HTTP ${refusal.status}: ${refusal.message}`),
  );
}

function printLost(
  { conversations }: ShiftResult,
  { recording }: JobRun,
  night: number,
  isLive: boolean,
): void {
  for (const lost of conversations) {
    if (!lost.problem) continue;
    const lines = [
      `Night ${night}: ${lost.name} ${lost.story}.`,
      paint.red(plainText(lost.problem)),
      paint.dim(offerLostTrace(lost, night, recording, isLive)),
    ];
    console.log(`${hang(`  ${paint.red("✗")} `, lines.join("\n"), 4)}\n`);
  }
}
