// overrides.yaml, in the results folder. It is the instructor's: made once, and then only read.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { selectPlace } from "../../course/select-steps.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { amount, fields, flag, text, version } from "../marks/course-schema.ts";
import { round } from "../marks/marks.ts";
import type { Scheme } from "../marks/scheme.ts";
import { lineFinder, readYamlFile } from "../marks/yaml-file.ts";
import { type Learner, learnerFinder } from "./learners.ts";
import type { Roster } from "./roster/roster.ts";

export const OVERRIDES_FILE = "overrides.yaml";

const entry = fields(
  {
    score: amount.optional(),
    steps: z.record(z.string(), amount, "must give marks by step, such as `4: 8.5`").default({}),
    late: flag.optional(),
    attempt: amount.optional(),
    comment: text.nullish(),
  },
  "must have fields, such as `score: 8` or `comment: Well done`",
);

const schema = fields(
  { version, learners: z.record(z.string(), entry, "must list learners by id or name").nullish() },
  "must be YAML with `version: 1` and `learners`",
);

/** `steps` is by step id. */
export type Override = z.infer<typeof entry>;

interface Setting {
  scheme: Scheme;
  roster?: Roster;
  /** Whether the work is late before any override. */
  isLate(learner: Learner): boolean;
}

/** A fault in one field of a learner's entry. */
class FieldError extends Error {
  constructor(
    readonly path: string[],
    message: string,
  ) {
    super(message);
  }
}

export function readOverrides(
  outDir: string,
  learners: Learner[],
  setting: Setting,
): Map<Learner, Override> {
  const file = join(outDir, OVERRIDES_FILE);
  const overrides = new Map<Learner, Override>();
  if (!existsSync(file)) return overrides;
  const refusal = (why: string): UsageError => new UsageError(`${file} cannot be used.\n${why}`);
  const find = learnerFinder(learners);
  const faults: { path: string[]; message: string }[] = [];
  for (const [name, given] of entriesOf(file, refusal)) {
    try {
      const override = { ...given, steps: byStepId(given.steps, setting.scheme) };
      const named = find(name);
      for (const learner of named) {
        if (overrides.has(learner)) throw new Error(`It names ${learner.name} twice.`);
        refuseUseless(override, learner, setting);
        overrides.set(learner, override);
      }
      refuseSplitTeam(override, named);
    } catch (error) {
      const path = ["learners", name, ...(error instanceof FieldError ? error.path : [])];
      faults.push({ path, message: messageOf(error) });
    }
  }
  if (faults.length === 0) return overrides;
  const atLine = lineFinder(file);
  throw refusal(faults.map(({ path, message }) => atLine(path) + message).join("\n"));
}

/** Its example is within this assignment's steps and points. */
export function startOverrides(outDir: string, scheme: Scheme): void {
  const file = join(outDir, OVERRIDES_FILE);
  const [first] = scheme.steps;
  if (existsSync(file) || !first) return;
  const lines = [
    "# Your own marks and comments. Every run of `class` applies them, and none changes this file.",
    "# Name a learner by id or by name, as gradebook.csv does, or name a team. Then run `class` again.",
    "version: 1",
    "learners:",
    "  # Learner One:",
    "  #   attempt: 1 # in place of the latest",
    `  #   steps: { ${first.step.id}: ${round(first.points * 0.8)} } # in place of a step's mark`,
    ...(scheme.latePenalty
      ? ["  #   late: false # waives the penalty, or with true applies it"]
      : []),
    "  #   comment: Remarked on appeal.",
    "  # Learner Two:",
    `  #   score: ${round(pointsOf(scheme) * 0.9)} # in place of the total, which is out of ${pointsOf(scheme)}`,
  ];
  writeFileSync(file, `${lines.join("\n")}\n`);
}

function entriesOf(file: string, refusal: (why: string) => Error): [string, Override][] {
  try {
    return Object.entries(readYamlFile(file, schema).learners ?? {});
  } catch (error) {
    throw refusal(messageOf(error));
  }
}

function pointsOf({ steps }: Scheme): number {
  return round(steps.reduce((sum, { points }) => sum + round(points), 0));
}

function byStepId(steps: Override["steps"], scheme: Scheme): Override["steps"] {
  const scores: Override["steps"] = {};
  for (const [key, score] of Object.entries(steps)) {
    try {
      const { step, stage } = selectPlace(key);
      const part = scheme.steps.find((each) => each.step === step);
      const marked = scheme.steps.map((each) => each.step.id).join(", ");
      if (stage) throw new Error(`${key} is a stage, and only a whole step has a mark.`);
      if (!part) throw new Error(`${step.id} is not marked. The steps that are marked: ${marked}.`);
      if (step.id in scores) throw new Error(`${step.id} has two marks.`);
      if (score > part.points)
        throw new Error(`${score} is too much for ${step.id}, which is out of ${part.points}.`);
      scores[step.id] = round(score);
    } catch (error) {
      throw new FieldError(["steps", key], messageOf(error));
    }
  }
  return scores;
}

function refuseUseless(
  override: Override,
  learner: Learner,
  { scheme, roster, isLate }: Setting,
): void {
  const { score, steps, late, attempt, comment } = override;
  const { name, id, person, attempts } = learner;
  const refuse = (field: keyof Override, why: string): never => {
    throw new FieldError([field], why);
  };
  const setsSteps = Object.keys(steps).length > 0;
  if (!setsSteps && !comment && [score, late, attempt].every((field) => field === undefined))
    throw new Error(`The entry for ${name} sets nothing.`);

  if (score !== undefined && score > pointsOf(scheme)) {
    const scaled = roster ? ` upload.csv scales it to the column's ${roster.points}.` : "";
    refuse(
      "score",
      `${score} is too much for ${name}: the total is out of ${pointsOf(scheme)}.${scaled}`,
    );
  }
  if (person && roster?.isExcused(id) && (setsSteps || score !== undefined)) {
    refuse(
      setsSteps ? "steps" : "score",
      `${name} is excused in the roster ("${roster.cellOf(id)}"), so this mark would not be uploaded. Remove it, or end the excusal and export again.`,
    );
  }

  if (late !== undefined && !scheme.latePenalty && (late || !isLate(learner)))
    refuse("late", "`late` has no effect, because the assignment has no latePenalty.");
  if (late && score !== undefined)
    refuse("late", "`late: true` has no effect beside `score`, which is the final mark.");
  if (late && attempts.length === 0 && !setsSteps)
    refuse("late", `\`late: true\` has no effect, because ${name} has no work.`);

  if (attempt === undefined) return;
  const chosen = attempts[attempt - 1];
  const all = attempts.map(({ sender }, index) => `\n  ${index + 1}  ${sender.source}`).join("");
  if (!chosen)
    refuse("attempt", `${name} has no attempt ${attempt}.${all && ` The attempts are:${all}`}`);
  if (chosen?.refusal && chosen.refusal.kind !== "error")
    refuse("attempt", `Attempt ${attempt} of ${name} cannot be graded: ${chosen.refusal.message}`);
}

/** Each member numbers their own attempts among the team's, so one number may mean different work. */
function refuseSplitTeam({ attempt }: Override, members: Learner[]): void {
  if (
    attempt === undefined ||
    new Set(members.map(({ attempts }) => attempts[attempt - 1])).size < 2
  )
    return;
  const each = members.map(
    ({ name, attempts }) => `\n  ${name}: ${attempts[attempt - 1]?.sender.source}`,
  );
  throw new FieldError(
    ["attempt"],
    `Attempt ${attempt} is not the same work for every member. Give each an entry of their own.${each.join("")}`,
  );
}
