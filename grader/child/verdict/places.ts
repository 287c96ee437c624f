// Finds the code that a finding is about, from what the learner's code was seen to do.
import { join, posix } from "node:path";
import { stepOfPath } from "../../course/course.ts";
import type { SourceLocation } from "../../course/learner-error.ts";
import { lineOf } from "../../course/source-text.ts";
import type { Finding, Subject } from "../../kit/check.ts";
import { locateFrames, locateStack } from "../stacks/explain-error.ts";
import { compiledFiles, locateFunction } from "../stacks/locate-function.ts";
import type { ToolTrail } from "../world/trail.ts";
import type { ChildWorld } from "../world/world.ts";

type Place = SourceLocation | undefined;

const CODE_NAME = /\b[a-z]+[A-Z]\w*|\b\w+(?=\()/g;

/** The best first. The runner takes the first that lies in the step at fault. */
export function placesOf(world: ChildWorld, finding: Finding, about?: Subject): SourceLocation[] {
  const { file, mark, expected, happened } = finding;
  const { tools, runs } = world.trail;
  const subject = finding.about ?? about;
  const usedTools = [...tools].filter(([, { hasRun }]) => hasRun);
  const named = [expected, happened].flatMap((text) =>
    usedTools.filter(([name]) => text.split(/\W+/).includes(name)),
  );
  const exportedName = Object(world.trail.exports.get(file)?.value).name;
  // A check may take two tools from one file, and fail before the second has run.
  const isUnused = tools.has(exportedName) && !tools.get(exportedName)?.hasRun;
  const probed = usedTools.filter(([name]) => isUnused || name === exportedName);

  // The check knows which of the step's named files is at fault. It cannot know of other files.
  const guesses = [
    ...[...named, ...probed].map(([, tool]) => inside(world, tool)),
    mark && locateStack(runs.get(mark.call)?.stack, world.view),
    namedMethod(world, finding),
    behindExport(world, file),
  ].filter((place) => place && (place.file === file || !isNamedFileOf(world, place.file)));
  return [
    subject && placeOf(world, subject, file),
    ...guesses,
    world.whereIs(file),
    world.lastLoaded,
  ].flatMap((place) => place ?? []);
}

function placeOf(world: ChildWorld, subject: Subject, file: string): Place {
  const { trail, view } = world;
  if ("agent" in subject) return locateStack(trail.agents.get(subject.agent)?.stack, view);
  if ("service" in subject) return locateStack(trail.services.get(subject.service)?.stack, view);
  if ("named" in subject) return declaration(world, subject.named, file);
  if ("option" in subject) {
    const line = lineOf(join(view.root, file), new RegExp(`^\\s*${subject.option}\\b`));
    return line ? { file, line } : undefined;
  }
  const tool = trail.tools.get(subject.tool);
  return tool && inside(world, tool);
}

/** The line of `execute` that last had an effect, or else its first. */
function inside({ view }: ChildWorld, { execute, lastEffect }: ToolTrail): Place {
  const first = locateFunction(execute, view, { isInside: true });
  const frames = locateFrames(lastEffect?.stack, view);
  return frames.find(({ file }) => file === first?.file) ?? first;
}

/** A function or method of the finding's file that the finding speaks of. */
function namedMethod({ view, trail }: ChildWorld, { file, expected }: Finding): Place {
  const names = expected.match(CODE_NAME)?.filter((name) => name !== trail.exports.get(file)?.name);
  const line = names
    ?.map(
      (name) => new RegExp(`^\\s*(export |public )?(async )?(function )?${name}[(<].*[{(]\\s*$`),
    )
    .map((pattern) => lineOf(join(view.root, file), pattern))
    .find(Boolean);
  return line ? { file, line } : undefined;
}

/** The `run()` that an exported function led to, or its body if another file holds that. */
function behindExport({ view, trail }: ChildWorld, file: string): Place {
  const { name = "", value } = trail.exports.get(file) ?? {};
  const { execute } = Object(value);
  if (execute) return locateFunction(execute, view, { isInside: true });
  const body = locateFunction(value, view);
  if (!body) return undefined;
  const run = [...new Set(trail.runs.values())]
    .filter((site) => site?.stack?.includes(name))
    .map((site) => locateStack(site?.stack, view))
    .findLast((place) => place?.file === body.file);
  return run ?? (body.file === file ? undefined : body);
}

/** Helper files first, and a function before an object. Plain data is never at fault here. */
function declaration(world: ChildWorld, { source, flags }: RegExp, ownFile: string): Place {
  const { view } = world;
  const helpers = compiledFiles(view).filter(
    (path) => (stepOfPath(path)?.id ?? view.stepId) === view.stepId && !isNamedFileOf(world, path),
  );
  const name = `\\w*(${source})\\w*`;
  const declarations = [
    `^(export )?(async )?(function\\*?|class) ${name}`,
    `^(export )?const ${name}\\b[^=]*= (async |\\(|\\{|new |define)`,
  ].map((pattern) => new RegExp(pattern, flags));
  return [helpers, [ownFile]]
    .flatMap((files) =>
      declarations.flatMap((one) =>
        files.map((file) => ({ file, line: lineOf(join(view.root, file), one) })),
      ),
    )
    .find(({ line }) => line);
}

/** One of the files that the graded step's lesson names. */
function isNamedFileOf({ view }: ChildWorld, path: string): boolean {
  const step = stepOfPath(path);
  return step?.id === view.stepId && posix.basename(path) in step.files;
}
