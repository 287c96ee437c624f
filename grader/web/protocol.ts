// What the page and its server say to each other. Types only, so that the page can import it.
import type { z } from "zod";
import type { Customers } from "../../fixtures/acme/customers.ts";
import type { Step } from "../course/course.ts";
import type { StepReport } from "../protocol/report.ts";
import type { ShownRun } from "../services/examples/run-in-lesson.ts";
import type { PlaygroundState, ScriptRun } from "../services/playground/state.ts";
import type { Checked, HeldScene, ListedDrill, PracticeState } from "../services/practice/state.ts";
import type { Standing } from "../services/progress/progress.ts";
import type { TracePage } from "../services/trace/page-data.ts";
import type {
  Completion,
  CompletionDetails,
  Hover,
  TypeProblem,
} from "../services/type-check/answers.ts";
import type { draftSchema, Inputs } from "./inputs.ts";

export type Draft = z.infer<typeof draftSchema>;

/** Written into the page. */
export interface PageSetup {
  /** Tells one project's drafts from another's, in a browser that has seen both at one address. */
  project: string;
  /** What reports put before a file's path. */
  label: string;
  /** Starts a server that this page can join again. */
  restartCommand: string;
  hasSolutions: boolean;
  isLive: boolean;
  isLocal?: boolean;
  customers: Customers;
  /** Every lab, since an instructor may have added or replaced one. */
  labs: Step[];
  /** The ids of the steps that a handout assigns, when it does. */
  assigned?: string[];
  /** Set when the page edits the desk of a drill or an exam, and not steps/. */
  practice?: { title: string; stepIds: string[] };
}

interface StandingCounts {
  /** Of the required checks. */
  passed?: number;
  of?: number;
  /** The first stage that fails, and how many there are. */
  stage?: number;
  stages?: number;
}

export interface SessionState {
  standings: Record<string, Pick<Standing, "state"> & StandingCounts>;
  stepId: string;
  /** The open stage, from 1. One more than the step has is its recap. */
  stage: number;
  /** A lesson without stages has one. */
  stageTitles: string[];
  /** The learner has just come to the stage, and has not saved there. */
  isUntried: boolean;
  report?: StepReport;
  /** The names of the failed checks' traces, by check id. */
  traces: Record<string, string>;
  typeErrors: TypeProblem[];
  /** Only until the open stage has its result. The other checks run on unseen. */
  running?: { checked: number; of: number };
  offersStart: boolean;
  /** Those that have been taken, by check id. */
  hints: Record<string, { shown: string[]; of: number }>;
  notice?: string;
  /** Grows whenever a file changes. */
  revision: number;
}

/** Its text has LF endings and no BOM. A save puts back what the file had. */
export interface DiskFile {
  /** Within steps/, with forward slashes. */
  path: string;
  text: string;
  version: string;
  /** Why it cannot be edited here. */
  problem?: string;
}

export interface StepContents {
  lesson: string;
  files: DiskFile[];
}

interface Results {
  open: undefined;
  hint: undefined;
  runExample: ShownRun;
  readStep: StepContents;
  readDoc: string;
  readTrace: TracePage;
  readSolution: DiskFile[];
  /** The file as it is now. It is left alone when its version was not `base`. */
  save: { isSaved: boolean; file?: DiskFile };
  addFile: string;
  removeFile: string;
  setAside: string;
  openOutside: undefined;
  start: { said: string; question?: { title: string; agree: string } };
  reset: string;
  undo: string;
  keepDraft: undefined;
  dropDraft: undefined;
  /** The stored drafts that no open page holds, and which of the given ids one does hold. */
  strayDrafts: { drafts: Draft[]; held: string[] };
  typeErrors: TypeProblem[];
  hover: Hover | undefined;
  completions: Completion[];
  completionDetails: CompletionDetails | undefined;
  runScript: ScriptRun;
  openPlayground: undefined;
  sendMessage: undefined;
  changeSettings: undefined;
  decide: undefined;
  answer: undefined;
  takeBack: undefined;
  stopMessage: undefined;
  /** `path` is set when the file is among those that the page edits. */
  saveCues: { shownPath: string; path?: string };
  listDrills: ListedDrill[];
  readPractice: PracticeState;
  replayPractice: HeldScene[];
  checkPractice: Checked;
  coach: undefined;
}

export type Method = keyof Inputs;
export type InputOf<Name extends Method> = z.input<Inputs[Name]>;
export type ResultOf<Name extends Method> = Results[Name];

/** A call that has no result may be handled by a function that returns nothing. */
type Returned<Value> = [Value] extends [undefined] ? unknown : Value;

export type Handlers = {
  [Name in Method]: (
    input: z.output<Inputs[Name]>,
  ) => Returned<Results[Name]> | Promise<Returned<Results[Name]>>;
};

/** What the server tells every open page, unasked. */
export interface PageApi {
  session(state: SessionState): void;
  playground(state: PlaygroundState): void;
}
