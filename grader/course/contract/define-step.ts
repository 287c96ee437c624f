/** Each file's exports and their types: `{ "guardrail.ts": { supportScopeGuardrail: InputGuardrail } }`. */
export type Contract = Record<string, object>;

/** Something that not every exercise has, and that some faults need. */
export type Part = "statusPage" | "database" | "classifier" | "handoffs" | "leakGuards";

/** One step or lab: what the manifest lists, and what a learner's files must export. Plain data. */
export interface Step<Files extends Contract = Contract> {
  /** The folder's name: "04-guardrail", or "raw-loop" for a lab. */
  id: string;
  title: string;
  /** About how long the lesson and its required checks take. The lesson gives the same figure. */
  minutes?: number;
  /** The files that checks and later steps rely on, each with the values that it must export. */
  files: Record<string, string[]>;
  /** One of the numbered steps. Any other is a lab, in extras/. */
  core?: true;
  /** For a lab: the heading that it is listed under, such as "Keep it safe". */
  goal?: string;
  /** For a lab: the last of the numbered steps whose ideas it needs. */
  after?: number;
  /** For a lab: the labs that it comes after. It may import from them, and from those before them. */
  afterLabs?: Step[];
  /**
   * For a lab: those of its `files` that only later labs rely on. A released answer has none of
   * them, and passes without. Until they are written, the reference stands in for the lab.
   */
  addedFiles?: string[];
  /** For a lab: it has a `talk` beside its checks. A lab with a support desk needs none. */
  talks?: boolean;
  /** They decide which faults its playground offers. By default they are a whole support desk's. */
  parts?: Part[];
  /** For a lab that `lab eval --step` measures: two of its files. Its checks define the task `<id>/score`. */
  scoring?: { cases: string; scorers: string };
  /** A file that the learner carries on from the step before. */
  carriesOn?: string;
  /** For an instructor's own lab: how many of the numbered steps it may import from. */
  buildsOn?: number;
  /** Lets the runner start Postgres while the step is still loading. */
  usesPostgres?: true;
  /** What it may import beyond `LEARNER_PACKAGES`. Each needs a line in child/loader/packages.ts. */
  packages?: string[];
  /** Files among its checks that hold right answers to other steps, which a handout must not show. */
  answersInChecks?: string[];
  /** Files among its stubs that could be handed in as an answer to another step. */
  answersInStubs?: string[];
  /** For a lab whose checks need more than the usual 15 s each. */
  checkLimitMs?: number;
  /** Never set: it carries the exports' types to `world.load`. */
  contract?: Files;
}

export type ExportName<Files extends Contract> = {
  [File in keyof Files]: keyof Files[File] & string;
}[keyof Files];

export type ExportType<Files extends Contract, Name> = {
  [File in keyof Files]: Name extends keyof Files[File] ? Files[File][Name] : never;
}[keyof Files];

/** Stands for an export of this type in `defineStep`. It has no value. */
export function exported<Type>(): Type {
  return undefined as Type;
}

/**
 * Declares a step or a lab, with the type of each export.
 *
 * @example
 * const greetingLab = defineStep({
 *   id: "greeting",
 *   title: "A greeting",
 *   files: { "greet.ts": { greet: exported<(name: string) => Promise<string>>() } },
 * });
 */
export function defineStep<Files extends Contract>(
  definition: Omit<Step, "files" | "contract"> & { files: Files },
): Step<Files> {
  const files = Object.entries(definition.files).map(([file, types]) => [file, Object.keys(types)]);
  return { ...definition, files: Object.fromEntries(files) };
}
