import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import {
  labelOf,
  labsBefore,
  shortName,
  stepById,
  stepOfPath,
  stepsBefore,
} from "../../course/course.ts";
import { LearnerError } from "../../course/learner-error.ts";
import { twinsOf } from "../../course/step-state.ts";
import {
  isInContract,
  isStoodIn,
  type ModuleFile,
  type ModuleView,
  pathWithin,
} from "../../protocol/module-view.ts";

const ENDINGS = [".ts", ".mts", ".js", ".mjs", ".json", "/index.ts", "/index.js"];

/**
 * The file behind a path within the module, whichever way its ending is spelt. `onTry` is told of
 * each path in the learner's folder that the answer depends on, whether or not a file is there.
 */
export function findFile(
  view: ModuleView,
  path: string,
  importer: ModuleFile | undefined,
  onTry: (path: string) => void,
): ModuleFile {
  refuseOutOfBounds(view, path);
  refuseIfAwaited(view, path, onTry);
  const withinStandIn = importer?.isStandIn && stepOfPath(importer.path) === stepOfPath(path);
  const isStandIn = withinStandIn || isStoodIn(view, path);
  const spellings = spellingsOf(path).filter(
    (spelling) => isStandIn || !view.replacedStubs?.includes(spelling),
  );
  const root = isStandIn ? view.referenceRoot : view.root;
  const exact = spellings.find((spelling) => {
    if (!withinStandIn) onTry(spelling);
    return spelling === nameOnDisk(root, spelling);
  });
  if (!exact) throw explainMissing(root, path, spellings);
  if (pathWithin(root, realpathSync(join(root, exact))) === undefined) {
    throw new LearnerError(`${exact} is a link to a file outside your steps.`);
  }
  if (/\.c[jt]s$/.test(exact)) {
    throw new LearnerError(
      `${exact} is CommonJS, and steps run as ES modules. Rename it to end in .ts or .js, and ` +
        "write import and export in place of require and module.exports.",
    );
  }
  return { path: exact, isStandIn };
}

function explainMissing(root: string, path: string, spellings: string[]): LearnerError {
  const names = spellings.map((spelling) => nameOnDisk(root, spelling));
  const miscased = names.findIndex(Boolean);
  if (miscased < 0) return new LearnerError(`The file ${path} is missing.`);
  return new LearnerError(
    `${spellings[miscased]} is needed, but the file is called ${names[miscased]}. ` +
      "The letter case differs: make the two the same.",
  );
}

function refuseOutOfBounds(view: ModuleView, path: string): void {
  const parts = path.split("/");
  if (parts[0] === ".." || parts.includes("node_modules")) {
    throw new LearnerError(
      `${path} is outside your steps. A step imports from its own folder, from earlier steps ` +
        "and from the workbook's packages, and never from the solutions, grader or fixtures.",
    );
  }
  const graded = stepById(view.stepId);
  const step = stepOfPath(path);
  if (step && step !== graded && !stepsBefore(graded).includes(step)) {
    const labs = labsBefore(graded).map(({ id }) => id);
    throw new LearnerError(
      `${path} is not in an earlier step. ${graded.id} imports from its own folder and from ` +
        `the steps before it${labs.length > 0 ? `, and from these labs: ${labs.join(", ")}` : ""}.`,
    );
  }
}

function refuseIfAwaited(view: ModuleView, path: string, onTry: (path: string) => void): void {
  const step = stepOfPath(path);
  if (!step || view.withheld?.[step.id] !== "not-started" || !isInContract(path)) return;
  for (const spelling of spellingsOf(path)) onTry(spelling);
  throw new LearnerError(
    `${labelOf(step)} is not started, and this code needs it. Your course assigns that step, so ` +
      `nothing stands in for it. Do it first: pnpm grade ${shortName(step)}`,
  );
}

function spellingsOf(path: string): string[] {
  const withEndings = ENDINGS.map((ending) => posix.normalize(path + ending));
  const asTypeScript = path.replace(/\.(m?)js$/, ".$1ts");
  const twins = /\.m?[jt]s$/.test(path) ? twinsOf(path) : [];
  return [...new Set([asTypeScript, path, ...twins, ...withEndings])];
}

/** Lists folders instead of asking for the file, so that case counts on every system alike. */
function nameOnDisk(root: string, path: string): string | undefined {
  const real: string[] = [];
  try {
    for (const part of path.split("/")) {
      const names = readdirSync(join(root, ...real));
      const name = names.includes(part)
        ? part
        : names.find((candidate) => candidate.toLowerCase() === part.toLowerCase());
      if (!name) return undefined;
      real.push(name);
    }
    return statSync(join(root, ...real)).isFile() ? real.join("/") : undefined;
  } catch {
    return undefined;
  }
}
