import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { parse } from "yaml";
import { ALL_STEPS, CORE_STEPS } from "../../course/course.ts";
import { selectSteps } from "../../course/select-steps.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { callerDir } from "../../paths.ts";
import { type CheckInfo, readCatalogue } from "../../protocol/catalogue.ts";
import { ensureBuild } from "../../runner/build/current-build.ts";
import { COURSE_VERSION, type CourseFields, courseSchema } from "./course-schema.ts";
import { defaultSteps, type Scheme, type StepScheme, weightOf } from "./scheme.ts";

const MAX_KB = 256;

/** Reads and validates a course file, in YAML or JSON. Any fault in it is a `UsageError`. */
export async function readCourseFile(given: string): Promise<Scheme> {
  const { checks } = readCatalogue((await ensureBuild()).dir);
  try {
    const { title, steps, strict, isolated, seed } = parseCourse(readText(given));
    const parts = steps ? stepsOf(steps) : defaultSteps(CORE_STEPS);
    for (const part of parts) validateWeights(part, checks[part.step.id] ?? [], strict);
    return { title: title || undefined, steps: parts, strict, isolated, seed };
  } catch (error) {
    throw new UsageError(`The course file ${given} cannot be used.\n${messageOf(error)}`);
  }
}

function readText(given: string): string {
  const file = resolve(callerDir(), given);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`There is no file ${file}.`);
  if (stats.size > MAX_KB * 1024) throw new Error(`It is over the limit of ${MAX_KB} KB.`);
  const text = new TextDecoder().decode(readFileSync(file));
  if (/[\0\uFFFD]/.test(text)) throw new Error("It is not UTF-8 text. Save it again as UTF-8.");
  // Text copied from a web page has no-break spaces, which YAML would take for part of a name.
  return text.replaceAll("\u00A0", " ").replace(/\r\n?/g, "\n");
}

function parseCourse(text: string): CourseFields {
  const data = parse(text, { stringKeys: true, logLevel: "error" });
  if (typeof data?.version === "number" && data.version > COURSE_VERSION) {
    throw new Error(
      `It has version ${data.version}, and this workbook reads version ${COURSE_VERSION}. Update the workbook.`,
    );
  }
  const result = courseSchema.safeParse(data);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => {
    return `${path.join(".") || "The file"} ${message}.`;
  });
  throw new Error(faults.join("\n"));
}

function stepsOf(listed: NonNullable<CourseFields["steps"]>): StepScheme[] {
  const parts = Object.entries(listed).flatMap(([name, { points, checks }]) =>
    selectSteps([name]).map((step) => ({ name, step, points, weights: checks })),
  );
  if (parts.length === 0) throw new Error("steps lists no step. Leave it out to mark the eight.");
  return ALL_STEPS.flatMap((step) => {
    const [part, again] = parts.filter((candidate) => candidate.step === step);
    if (again) throw new Error(`steps lists ${step.id} twice: as ${part?.name} and ${again.name}.`);
    return part ? [{ step, points: part.points, weights: part.weights }] : [];
  });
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
