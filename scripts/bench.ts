// Speed and memory against their targets. docs/speed.md says how each figure is taken.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Argument, Command } from "commander";
import { CORE_STEPS, labelOf, type Step } from "../grader/course/course.ts";
import { selectSteps } from "../grader/course/select-steps.ts";
import { BIN } from "../tests/support/cli.ts";
import { readTree, under, writeTree, zipOf } from "../tests/support/file-tree.ts";
import {
  makeTempDir,
  removeDir,
  withSubmission,
  writeSubmission,
} from "../tests/support/submission.ts";
import { benchFakeApi } from "./bench/fake-api.ts";
import { BARE_VITEST, median, peakMbOf, type Run, report, runNode } from "./bench/measure.ts";
import { againstBareVitest, forEachStage, PAUSE_MS } from "./bench/stages.ts";
import { startWatcher } from "./bench/watcher.ts";
import { benchWeb, benchWebSaves, benchWebStages } from "./bench/web.ts";

/** These run a whole test suite, a whole shift or whole servers, many times. */
const LONG_LABS = ["testing", "night-shift", "go-live"];
const SAVES = 200;
const CLASS_SIZE = 30;
const CLASS_SAMPLE_MS = 1_000;

const PARTS = {
  grade: benchGrade,
  labs: benchLabs,
  watch: benchWatch,
  saves: benchSaves,
  class: benchClass,
  scale: benchScale,
  web: (): Promise<void> => benchWeb(project, rounds),
  "web-stages": (): Promise<void> => benchWebStages(selectSteps(stageSteps), rounds),
  "web-saves": (): Promise<void> => benchWebSaves(project),
  fake: (): Promise<void> => benchFakeApi(rounds),
};
const command = new Command("pnpm bench")
  .addArgument(
    new Argument("[parts...]")
      .choices(Object.keys(PARTS))
      .default(["grade", "watch", "web", "web-stages", "fake"]),
  )
  .option("--rounds <n>", "timed rounds, of which the median counts", Number, 5)
  .option("--scale-steps <steps>", "the steps that `scale` marks", "1-8")
  .option("--labs <names...>", "the labs that `labs` times", ["extras"])
  .option("--stage-steps <steps...>", "the steps that `watch` and `web-stages` time", ["1-5"])
  .parse();
const { rounds, scaleSteps, labs, stageSteps } = command.opts<{
  rounds: number;
  scaleSteps: string;
  labs: string[];
  stageSteps: string[];
}>();

const project = makeTempDir();
try {
  writeSubmission(join(project, "steps"));
  // Warms every cache: ours, Vitest's and the disk's.
  await runNode([BIN, "grade", "6"], project);
  await runNode(BARE_VITEST, project);
  for (const part of command.processedArgs[0] as (keyof typeof PARTS)[]) await PARTS[part]();
} finally {
  removeDir(project);
}

async function secondsOf(args: string[]): Promise<number> {
  return (await runNode(args, project)).seconds;
}

/** Takes turns, so that a change in the machine's load falls on all alike. Gives the medians. */
async function interleave(contenders: (() => Promise<number>)[]): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) times[index]?.push(await contender());
  }
  return times.map(median);
}

function reportRatio(label: string, seconds: number, yardstick: number, atMost: number): void {
  const value = seconds / yardstick;
  report(label, `${seconds.toFixed(2)} s / ${yardstick.toFixed(2)} s = ${value.toFixed(2)}`, {
    value,
    atMost,
  });
}

async function benchGrade(): Promise<void> {
  const calls = [BARE_VITEST, [BIN, "grade", "4"], [BIN, "grade"]];
  const [bare = 0, one = 0, all = 0] = await interleave(calls.map((args) => () => secondsOf(args)));
  reportRatio("grade 4, against bare Vitest", one, bare, 0.8);
  reportRatio("All eight steps", all, bare, 5.5);

  report("Peak memory, bare Vitest", `${(await peakMbOf(BARE_VITEST, project)).toFixed(0)} MB`);
  for (const step of CORE_STEPS) {
    const value = await peakMbOf([BIN, "grade", step.id], project);
    const goal = step.usesPostgres ? undefined : { value, atMost: 400 };
    report(`Peak memory, ${labelOf(step).toLowerCase()}`, `${value.toFixed(0)} MB`, goal);
  }
}

async function benchLabs(): Promise<void> {
  for (const { id } of selectSteps(labs)) {
    const calls = [BARE_VITEST, [BIN, "grade", id]];
    const [bare = 0, lab = 0] = await interleave(calls.map((args) => () => secondsOf(args)));
    reportRatio(`grade ${id}, against bare Vitest`, lab, bare, LONG_LABS.includes(id) ? 10 : 3);
  }
}

function benchWatch(): Promise<void> {
  return forEachStage(selectSteps(stageSteps), async ({ project, step, name }) => {
    const watcher = await startWatcher(project, step, name);
    const comparison = { label: `Save to result, stage ${name}`, project, rounds, atMost: 0.25 };
    await againstBareVitest(comparison, watcher.save).finally(watcher.stop);
  });
}

async function benchSaves(): Promise<void> {
  const watcher = await startWatcher(project, CORE_STEPS[1] as Step, "2.1");
  for (let save = 1; save <= SAVES; save++) {
    await watcher.save();
    if (save % (SAVES / 4) > 0) continue;
    await sleep(PAUSE_MS);
    const { parentMb, processes } = watcher.memory();
    report(`watch after ${save} saves`, `${parentMb.toFixed(0)} MB, ${processes} processes`);
  }
  await watcher.stop();
}

/** A Canvas download with its roster. Learners take turns at `bases`, all of which pass. */
async function markClass(size: number, steps: string, bases: string[]): Promise<Run> {
  const dir = mkdtempSync(join(project, "class-"));
  const zipFrom = (base: string): Promise<Buffer> =>
    withSubmission({ base }, ({ root }) => zipOf(under("steps", readTree(root))));
  const zips = await Promise.all(bases.map(zipFrom));
  const ids = Array.from({ length: size }, (_, index) => 1000 + index);
  const files = ids.map((id) => [
    `download/learner_${id}_9${id}_steps.zip`,
    zips[id % zips.length],
  ]);
  const roster = [
    "Student,ID,Lab (1)",
    "Points Possible,,100",
    ...ids.map((id) => `Learner ${id},${id},`),
  ];
  writeTree(dir, { ...Object.fromEntries(files), "roster.csv": roster.join("\n") });

  const args = [
    BIN,
    "class",
    "download",
    "--roster",
    "roster.csv",
    "--out",
    "marks",
    "--steps",
    steps,
  ];
  const run = await runNode(args, dir, CLASS_SAMPLE_MS);
  report(
    `A class of ${size}, steps ${steps}`,
    `${run.seconds.toFixed(0)} s, parent ${run.parentPeakMb.toFixed(0)} MB`,
  );
  return run;
}

async function benchClass(): Promise<void> {
  // The first class after an update also finds out which checks pass before any work is done.
  await markClass(1, "1-8", ["solutions"]);
  // A class takes minutes, in which a machine's speed drifts, so one alone is timed on both sides.
  const timeAlone = (): Promise<number[]> => interleave([() => secondsOf([BIN, "grade"])]);
  const [before = 0] = await timeAlone();
  const { seconds } = await markClass(CLASS_SIZE, "1-8", ["solutions"]);
  const [after = 0] = await timeAlone();
  const alone = (before + after) / 2;
  reportRatio("Each submission, against one alone", seconds / CLASS_SIZE, alone, 1);
}

async function benchScale(): Promise<void> {
  // Work that is not the reference's is compared with every classmate's, and here all of it is flagged.
  const bases = ["solutions", "terse", "thorough"];
  await markClass(1, scaleSteps, bases);
  const small = await markClass(CLASS_SIZE, scaleSteps, bases);
  const large = await markClass(CLASS_SIZE * 10, scaleSteps, bases);
  reportRatio("Ten times the class", large.seconds, small.seconds, 11);
}
