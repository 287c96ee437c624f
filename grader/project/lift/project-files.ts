// Decides what goes into a lifted project.
import {
  contractPathsOf,
  currentCourse,
  folderOf,
  type Step,
  stepOfPath,
  stepsBefore,
} from "../../course/course.ts";
import { answerFileOf, stateOf } from "../../course/step-state.ts";
import { UsageError } from "../../errors.ts";
import type { Files } from "../../files.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { findKey } from "../keys.ts";
import { templateFiles } from "../templates.ts";
import type { Choice } from "./choose-desk.ts";
import { DESK, DeskCode, isHandedOut } from "./desk-code.ts";
import { allDesks, type Desk, entryOf, FEATURES, has } from "./desks.ts";
import { CODE, learnerFiles } from "./learner-files.ts";

export const CASES = "extras/evals/cases.json";
export const TEST = /\.(test|spec)\.[cm]?[jt]s$/;
/** Hidden files and settings may hold a secret of any form. A package's files would change how code loads. */
const SETTINGS = /(^|\/)(\.|(package(-lock)?|tsconfig)\.json$)/i;
/** Left behind even if the code reads it. A module such as `app.env.ts` is not one. */
const isEnvFile = (path: string): boolean => /\.env(\.|$)/i.test(path) && !CODE.test(path);

export interface Gathered {
  code: DeskCode;
  /** The learner's work that is not in the project, by path, with a reason unless it is just unused. */
  left: Map<string, string | undefined>;
  /** The desk that the testing lab's tests run against, if there are any. */
  tested?: Step;
}

export async function gatherFiles(module: LearnerModule, choice: Choice): Promise<Gathered> {
  const { desk } = choice;
  const { files: own, links } = learnerFiles(module.root);
  const startedLab = async (id: string): Promise<Step | undefined> => {
    const lab = currentCourse().labs.find((one) => one.id === id);
    return lab && (await stateOf(lab, module.root)) === "started" ? lab : undefined;
  };
  const [testing, evals] = [await startedLab("testing"), await startedLab("evals")];
  const tested = testing && testedDesk(choice);

  const used = [...stepsBefore(desk.step), desk.step, testing ?? [], evals ?? []].flat();
  const code = await DeskCode.open(module, own, desk.step, used);
  for (const [path, content] of templatesFor(desk, tested)) code.addTemplate(path, content);
  for (const stub of evals ? contractPathsOf(evals) : []) {
    const path = await answerFileOf(module.root, stub);
    if (own.has(path)) code.addOwn(path);
  }

  const reasons = new Map<string, string>();
  for (const [path, content] of own) {
    const step = stepOfPath(path);
    if (step && !used.includes(step) && path !== CASES) continue;
    // Code can read a prompt or a table by a path that no import names.
    const isWanted = CODE.test(path) ? TEST.test(path) && !isHandedOut(path, content) : true;
    const isSettings = SETTINGS.test(path) || isEnvFile(path);
    if (isWanted && !isSettings && !findKey(path, content)) code.addOwn(path);
  }
  for (const [path, content] of own) {
    const key = findKey(path, content);
    if (key && code.taken.has(path) && CODE.test(path)) {
      throw new UsageError(
        `${module.label}/${path}:${key.line} holds ${key.kind}, and the desk loads that file. ` +
          "Read the secret from process.env, and lift again. Nothing was written.",
      );
    }
    if (key) reasons.set(path, `line ${key.line} holds ${key.kind}`);
    else if (isEnvFile(path) || (SETTINGS.test(path) && !code.taken.has(path))) {
      reasons.set(path, "it is a hidden file, or holds settings");
    }
  }
  for (const path of reasons.keys()) {
    if (code.taken.delete(path)) code.files.delete(`${DESK}/${path}`);
  }

  const unused = [...own].filter(
    ([path, text]) => !code.taken.has(path) && !isHandedOut(path, text),
  );
  const left = new Map(unused.map(([path]) => [path, reasons.get(path)]));
  for (const link of links) left.set(link, "it is a link, and not to a file of your steps");
  return { code, left, tested };
}

/** The tests call `handleSupportMessage`, which two of the desks do not have. */
function testedDesk({ desk, started }: Choice): Step {
  const fits = ({ step }: Desk): boolean =>
    "handle-message.ts" in step.files && step.id !== "go-live";
  const earlier = (one: Desk): boolean => stepsBefore(desk.step).includes(one.step);
  const candidates = [desk, ...started.filter(earlier), ...allDesks().filter(earlier)];
  return (candidates.find(fits) as Desk).step;
}

/** The folders of templates/lift/ that this desk needs. Files of the same name are joined. */
function templatesFor(desk: Desk, tested: Step | undefined): Files {
  const hasSessions = has(desk, FEATURES.sessions);
  const isLive = desk.server === "go-live";
  const folders = [
    // First, so that its desk.ts is there before the learner's tests import that name.
    tested && "tests",
    "project",
    hasSessions ? "sessions" : "no-sessions",
    has(desk, FEATURES.docs) && "docs",
    !isLive && "before-go-live",
    desk.server,
  ];
  const migrations = Object.entries({
    ...(hasSessions && { migrateSessions: "06-sessions/postgres-session" }),
    ...(isLive && { migrateDesk: `${folderOf(desk.step)}/tables` }),
  });
  const values = {
    ...entryOf(desk),
    testedFolder: tested ? folderOf(tested) : "",
    migrations: migrations.map(([name]) => name).join(", "),
    migrationImports: migrations
      .map(([name, path]) => `import { migrate as ${name} } from "../${DESK}/${path}";\n`)
      .join(""),
  };
  const files: Files = new Map();
  for (const folder of folders.filter(Boolean)) {
    for (const [path, content] of templateFiles(`lift/${folder}`, values)) {
      files.set(path, Buffer.concat([files.get(path) ?? Buffer.alloc(0), content]));
    }
  }
  return files;
}
