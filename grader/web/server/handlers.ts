import { realpathSync } from "node:fs";
import { join } from "node:path";
import { folderOf, type Step } from "../../course/course.ts";
import { UsageError } from "../../errors.ts";
import { runInLesson } from "../../services/examples/run-in-lesson.ts";
import type { Playground } from "../../services/playground/playground.ts";
import { listDrills } from "../../services/practice/drills.ts";
import { tracePageOf } from "../../services/trace/page-data.ts";
import { readTrace, traceNames } from "../../services/trace/trace-store.ts";
import type { RunningSession } from "../../services/watch/run-session.ts";
import type { WatchState } from "../../services/watch/state.ts";
import { shortPath } from "../../workspace/own-steps.ts";
import type { Handlers } from "../protocol.ts";
import type { Drafts } from "./drafts.ts";
import { readDoc } from "./manual.ts";
import { openInEditor } from "./outside.ts";
import * as commands from "./step-commands.ts";
import { StepFiles } from "./step-files.ts";

export interface Services {
  session: Pick<RunningSession, "send" | "types"> & {
    state: Pick<WatchState, "module" | "standings">;
  };
  playground: Playground;
  drafts: Drafts;
  /** The folder of the author's lab, when the module is a copy of its solution. */
  labDir?: string;
}

/** What one page's calls do. Their inputs have been checked. */
export function handlersFor(
  page: object,
  { session, playground, drafts, labDir }: Services,
): Handlers {
  const { send, types } = session;
  const { module } = session.state;
  const files = new StepFiles(module.root);
  /** Refuses a path that leads outside. */
  const inside = <Input extends { path: string }>(input: Input): Input => {
    files.locate(input.path);
    return input;
  };
  const guarded = (step: Step): Step => {
    inside({ path: folderOf(step) });
    return step;
  };
  return {
    open: (place) => send({ type: "open", ...place }),
    hint: (checkId) => send({ type: "hint", checkId }),
    runExample: ({ step, number }) =>
      runInLesson(step, files.contentsOf(guarded(step)).lesson, number),
    readStep: (step) => files.contentsOf(guarded(step)),
    readSolution: commands.solutionOf,
    readDoc,
    async readTrace(name) {
      if (traceNames().includes(name)) return tracePageOf(await readTrace(name));
      throw new UsageError(
        "It is not saved any more. A check keeps its trace only while it fails.",
      );
    },

    save({ step, path, text, base }) {
      const result = files.save(path, text, base);
      if (result.isSaved) send({ type: "open", step, again: true });
      return result;
    },
    addFile({ step, name }) {
      if (!name) throw new UsageError("A file needs a name, such as helpers.ts.");
      const path = `${folderOf(step)}/${name.includes(".") ? name : `${name}.ts`}`;
      files.add(path);
      return path;
    },
    removeFile: (path) => files.remove(path),
    setAside: ({ path, text }) => files.setAside(path, text),
    openOutside: ({ path, line }) => openInEditor(files.locate(path), line),
    start: ({ step, agreed }) => commands.start(guarded(step), module, agreed),
    reset: (step) => commands.reset(guarded(step), module),
    undo: (step) => commands.undo(guarded(step), module),

    keepDraft: (draft) => drafts.keep(inside(draft), page),
    dropDraft: (id) => drafts.drop(id),
    strayDrafts: (ids) => drafts.strays(ids),

    typeErrors: (source) => types.errorsOf(inside(source)),
    hover: (place) => types.hover(inside(place)),
    completions: (place) => types.completions(inside(place)),
    completionDetails: (wanted) => types.completionDetails(inside(wanted)),

    runScript: () => playground.runScript(),
    openPlayground: ({ step, afresh }) => playground.open(step, afresh),
    sendMessage: (message) => playground.send(message),
    changeSettings: (settings) => playground.change(settings),
    decide: ({ decision, isPlayed }) => playground.decide(decision, isPlayed),
    answer: ({ key, answer }) => playground.answer(key, answer),
    takeBack: () => playground.takeBack(),
    stopMessage: () => playground.stop(),
    saveCues() {
      const { step, script } = playground.cues();
      // A change to the lab replaces the copy, so an author's script goes into the lab's own folder.
      if (labDir) {
        const name = addScript(new StepFiles(realpathSync(labDir)), "", script);
        return { shownPath: shortPath(join(labDir, name)) };
      }
      const path = addScript(files, `${folderOf(step)}/`, script);
      return { shownPath: `${module.label}/${path}`, path };
    },

    listDrills: () => listDrills(session.state.standings),
    readPractice: refuse,
    replayPractice: refuse,
    checkPractice: refuse,
    coach: refuse,
  };
}

function addScript(files: StepFiles, folder: string, script: string): string {
  const pathOf = (number: number): string => `${folder}played-${number}.cues.yaml`;
  let number = 1;
  while (files.read(pathOf(number)) && !files.read(pathOf(number))?.problem) number++;
  files.add(pathOf(number), script);
  return pathOf(number);
}

export function refuse(): never {
  throw new UsageError("This page cannot do that.");
}
