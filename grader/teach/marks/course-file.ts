import { dirname, resolve } from "node:path";
import { CORE_STEPS, currentCourse } from "../../course/course.ts";
import { refuseStages, selectSteps } from "../../course/select-steps.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { callerDir } from "../../paths.ts";
import { type CheckInfo, readCatalogue } from "../../protocol/catalogue.ts";
import { ensureBuild } from "../../runner/build/current-build.ts";
import { type OpenLab, openLab } from "../labs/open-lab.ts";
import { type CourseFields, courseSchema } from "./course-schema.ts";
import { defaultSteps, type Scheme, type StepScheme, weightOf } from "./scheme.ts";
import { readYamlFile } from "./yaml-file.ts";

/** Reads and validates a course file, in YAML or JSON. Any fault in it is a `UsageError`. */
export async function readCourseFile(given: string): Promise<Scheme> {
  const { checks } = readCatalogue((await ensureBuild()).dir);
  try {
    const file = resolve(callerDir(), given);
    const {
      version: _,
      title,
      steps,
      labs: paths,
      drills,
      ...settings
    } = readYamlFile(file, courseSchema);
    const labs: OpenLab[] = [];
    for (const path of paths) labs.push(await openLab(resolve(dirname(file), path)));
    const ownSteps = labs.map(({ lab }) => lab.step);
    const parts = steps ? stepsOf(steps) : defaultSteps([...CORE_STEPS, ...ownSteps]);
    const unused = ownSteps.find((step) => !parts.some((part) => part.step === step));
    if (unused)
      throw new Error(
        `labs has ${unused.id} twice, or steps gives it no points. It needs a line such as \`${unused.id}: 10\`.`,
      );
    for (const part of parts)
      validateWeights(
        part,
        currentCourse().ownLabs.get(part.step.id)?.checks ?? checks[part.step.id] ?? [],
        settings.strict,
      );
    return {
      ...settings,
      title: title || undefined,
      steps: parts,
      labs,
      drills: drilledSteps(drills, parts),
    };
  } catch (error) {
    throw new UsageError(`The course file ${given} cannot be used.\n${messageOf(error)}`);
  }
}

function stepsOf(listed: NonNullable<CourseFields["steps"]>): StepScheme[] {
  refuseStages(Object.keys(listed));
  const parts = Object.entries(listed).flatMap(([name, { points, checks }]) =>
    selectSteps([name]).map((step) => ({ name, step, points, weights: checks })),
  );
  if (parts.length === 0) throw new Error("steps lists no step. Leave it out to mark the eight.");
  return currentCourse().steps.flatMap((step) => {
    const [part, again] = parts.filter((candidate) => candidate.step === step);
    if (again) throw new Error(`steps lists ${step.id} twice: as ${part?.name} and ${again.name}.`);
    return part ? [{ step, points: part.points, weights: part.weights }] : [];
  });
}

/** `true` stands for the numbered steps that the course assigns. */
function drilledSteps(drills: CourseFields["drills"], parts: StepScheme[]): string[] | undefined {
  if (!drills || (drills !== true && drills.length === 0)) return undefined;
  const steps =
    drills === true
      ? parts.map(({ step }) => step).filter(({ core }) => core)
      : selectSteps(drills);
  const lab = steps.find(({ core }) => !core);
  if (lab) throw new Error(`drills lists ${lab.id}, but only the numbered steps have drills.`);
  return steps.map(({ id }) => id);
}

function validateWeights(part: StepScheme, checks: CheckInfo[], strict: boolean): void {
  const field = `steps.${part.step.id}.checks`;
  const ids = checks.map(({ id }) => id);
  const unknown = Object.keys(part.weights).find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    throw new Error(`${field} has no check "${unknown}". The checks are: ${ids.join(", ")}.`);
  }
  if (part.points > 0 && checks.every((check) => weightOf(check, part, strict) === 0)) {
    throw new Error(`${field} leaves no check with a weight, so nothing could earn its points.`);
  }
}
