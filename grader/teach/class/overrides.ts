// overrides.yaml, in the results folder. It is the instructor's: made once, and then only read.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { selectStep } from "../../course/select-steps.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { amount, fields, flag, text, version } from "../marks/course-schema.ts";
import { formatMark, type MarkedReport, round, totalOf } from "../marks/marks.ts";
import type { Scheme } from "../marks/scheme.ts";
import { readYamlFile } from "../marks/yaml-file.ts";
import { findLearner, type Learner } from "./learners.ts";

export const OVERRIDES_FILE = "overrides.yaml";

const TEMPLATE = `# Your own marks and comments. Every run of \`class\` applies them, and none changes this file.
# Name a learner by id or by name, as gradebook.csv does. Then run \`class\` again.
version: 1
learners:
  # Learner One:
  #   steps: { 4: 8.5 } # in place of a step's mark
  #   late: false # waives the penalty, or with true applies it
  #   score: 72 # in place of the total, whatever else is said
  #   comment: Step 4 was remarked on appeal.
`;

const entry = fields(
  {
    score: amount.optional(),
    steps: z.record(z.string(), amount, "must give marks by step, such as `4: 8.5`").default({}),
    late: flag.optional(),
    comment: text.nullish(),
  },
  "must have fields, such as `score: 72` or `comment: Well done`",
);

const schema = fields(
  { version, learners: z.record(z.string(), entry, "must list learners by id or name").nullish() },
  "must be YAML with `version: 1` and `learners`",
);

/** `steps` is by step id. */
export type Override = z.infer<typeof entry>;

export function readOverrides(
  outDir: string,
  learners: Learner[],
  scheme: Scheme,
): Map<Learner, Override> {
  const file = join(outDir, OVERRIDES_FILE);
  if (!existsSync(file)) writeFileSync(file, TEMPLATE);
  const overrides = new Map<Learner, Override>();
  try {
    for (const [name, given] of Object.entries(readYamlFile(file, schema).learners ?? {})) {
      const learner = findLearner(learners, name);
      if (overrides.has(learner)) throw new Error(`It names ${learner.name} twice.`);
      overrides.set(learner, { ...given, steps: byStepId(given.steps, scheme, name) });
    }
  } catch (error) {
    throw new UsageError(`${file} cannot be used.\n${messageOf(error)}`);
  }
  return overrides;
}

function byStepId(steps: Override["steps"], scheme: Scheme, name: string): Override["steps"] {
  const entries = Object.entries(steps).map(([key, score]) => {
    const step = selectStep(key);
    const points = scheme.steps.find((part) => part.step === step)?.points ?? score;
    if (score > points)
      throw new Error(`${name} has ${score} for ${step.id}, which is out of ${points}.`);
    return [step.id, score];
  });
  return Object.fromEntries(entries);
}

/** In order: the instructor's marks for steps, the penalty for lateness, the instructor's total. */
export function adjusted(
  report: MarkedReport,
  {
    isLate,
    latePenalty = 0,
    override,
  }: { isLate: boolean; latePenalty?: number; override?: Override },
): MarkedReport {
  const steps = { ...report.marks.steps };
  const remarks = [...report.marks.remarks];
  const was = (score: number): string => (report.problem ? "" : `, in place of ${score}`);
  let overridden: true | undefined;
  for (const [id, score] of Object.entries(override?.steps ?? {})) {
    const mark = steps[id];
    if (!mark) continue;
    steps[id] = { ...mark, score };
    remarks.push(
      `Your instructor set ${id} to ${formatMark({ ...mark, score })}${was(mark.score)}.`,
    );
    overridden = true;
  }

  const total = totalOf(Object.values(steps));
  const penalty = isLate ? round((total.score * latePenalty) / 100) : 0;
  if (isLate) {
    remarks.push(
      `Handed in late${penalty > 0 ? `, which costs ${latePenalty}% of ${total.score}: ${penalty}` : ""}.`,
    );
  }
  total.score = round(total.score - penalty);
  if (override?.score !== undefined) {
    remarks.push(`Your instructor set the total to ${override.score}${was(total.score)}.`);
    total.score = override.score;
    overridden = true;
  }
  const comment = override?.comment ?? undefined;
  return { ...report, marks: { ...total, steps, remarks, penalty, comment, overridden } };
}
