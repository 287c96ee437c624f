// A results folder belongs to one assignment, and remembers how that is marked.
import { dirname, relative, resolve } from "node:path";
import { stepById } from "../../../course/course.ts";
import { selectSteps } from "../../../course/select-steps.ts";
import { callerDir } from "../../../paths.ts";
import { DEFAULT_SEED } from "../../../runner/grader.ts";
import type { ExamKey } from "../../exam/key.ts";
import { type OpenLab, openLab } from "../../labs/open-lab.ts";
import { courseSchema } from "../../marks/course-schema.ts";
import { defaultSteps, type Scheme, type SchemeFlags, schemeFor } from "../../marks/scheme.ts";
import { readYamlFile } from "../../marks/yaml-file.ts";

/** A scheme, as plain data. */
export interface Assignment
  extends Pick<Scheme, "title" | "strict" | "isolated" | "seed" | "due" | "latePenalty"> {
  steps: { id: string; points: number; weights?: Record<string, number> }[];
  /** The paths of the instructor's own labs, from the results folder. */
  labs?: string[];
  /** The whole key, so that a later run needs no --exam. */
  exam?: ExamKey;
  /** An earlier release did not store it, so it has only what its reports show. */
  isInferred?: boolean;
}

export function assignmentOf(scheme: Scheme, labs: string[], exam?: ExamKey): Assignment {
  const { title, strict, isolated, seed, due, latePenalty } = scheme;
  const steps = scheme.steps.map(({ step, points, weights }) => ({ id: step.id, points, weights }));
  return { title, strict, isolated, seed, due, latePenalty, steps, labs, exam };
}

/** The course file's scheme. Without one, the remembered scheme with the command line laid over it. */
export async function schemeOfRun(
  stepArgs: string[],
  flags: SchemeFlags,
  remembered: Assignment | undefined,
  outDir: string,
): Promise<{ scheme: Scheme; labs: string[] }> {
  if (flags.course !== undefined || !remembered || remembered.isInferred) {
    const scheme = await schemeFor(stepArgs, flags);
    return { scheme, labs: flags.course === undefined ? [] : labPaths(flags.course, outDir) };
  }
  const { steps: parts, labs: paths = [], exam: _, ...settings } = remembered;
  const labs: OpenLab[] = [];
  for (const path of paths) labs.push(await openLab(resolve(outDir, path)));
  const chosen = stepArgs.length > 0 ? selectSteps(stepArgs) : parts.map(({ id }) => stepById(id));
  const steps = defaultSteps(chosen).map((part) => {
    const { points = part.points, weights = {} } =
      parts.find(({ id }) => id === part.step.id) ?? {};
    return { ...part, points, weights };
  });
  const { strict = settings.strict, isolated = settings.isolated, seed = settings.seed } = flags;
  return { scheme: { ...settings, steps, labs, strict, isolated, seed }, labs: paths };
}

function labPaths(course: string, outDir: string): string[] {
  const file = resolve(callerDir(), course);
  return readYamlFile(file, courseSchema).labs.map((path) =>
    relative(outDir, resolve(dirname(file), path)),
  );
}

/** A sentence for each way in which they differ. */
export function assignmentChanges(before: Assignment, now: Assignment): string[] {
  const [was, is] = [factsOf(before), factsOf(now)];
  return Object.keys(was)
    .filter((name) => was[name] !== is[name] && !(before.isInferred && was[name] === NONE))
    .map((name) => `${name}: was ${was[name]}, and is now ${is[name]}.`);
}

const NONE = "none";

function factsOf({
  title,
  steps,
  strict,
  isolated,
  seed,
  due,
  latePenalty,
  exam,
}: Assignment): Record<string, string> {
  const shares = steps.flatMap(({ id, weights = {} }) =>
    Object.entries(weights).map(([check, weight]) => `${id}/${check} ${weight}`),
  );
  return {
    title: title ? `"${title}"` : NONE,
    steps: steps.map(({ id, points }) => `${id} (${Math.round(points * 100) / 100})`).join(", "),
    exam: exam?.id ?? NONE,
    checks: shares.sort().join(", ") || NONE,
    strict: String(strict),
    isolated: String(isolated),
    seed: String(seed ?? DEFAULT_SEED),
    due: due ?? NONE,
    latePenalty: latePenalty ? `${latePenalty}%` : NONE,
  };
}
