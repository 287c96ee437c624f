import { compileFunction } from "node:vm";
import { isDeskStep } from "../../course/contract/desk.ts";
import {
  currentCourse,
  type Step,
  setCurrentCourse,
  stepById,
  withLab,
} from "../../course/course.ts";
import type { LabDescription } from "../../course/own-lab.ts";
import type { CheckInfo } from "../../protocol/catalogue.ts";
import type { ModuleView } from "../../protocol/module-view.ts";
import type { AcmeCheck } from "../../toolbox/acme/world.ts";
import type { Talk } from "../../toolbox/talk/talk.ts";
import { BUNDLED_PACKAGES } from "./packages.ts";

interface LabExports {
  step: Step;
  checks: AcmeCheck[];
  talk?: Talk;
}

/** A lab's checks must share these with the process, or `instanceof` would fail. */
const FOR_CHECKS: Record<string, () => unknown> = {
  ...BUNDLED_PACKAGES,
  "agents-workbook/kit": () => require("../../toolbox/public-kit.ts"),
  msw: () => require("msw"),
};

const labs = new Map<string, LabExports>();

/** A step's checks: from the folder that is named after it, or from an instructor's own lab. */
export async function loadChecks({
  stepId,
  lab,
}: Pick<ModuleView, "stepId" | "lab">): Promise<AcmeCheck[]> {
  if (lab) return exportsOf(lab.code).checks;
  const { checks }: { checks: AcmeCheck[] } = await import(`../../checks/${stepId}/index.ts`);
  return checks;
}

/** How a step is talked to, unless it is a plain support desk. */
export async function loadTalk({
  stepId,
  lab,
}: Pick<ModuleView, "stepId" | "lab">): Promise<Talk | undefined> {
  if (lab) return exportsOf(lab.code).talk;
  const step = stepById(stepId);
  if (isDeskStep(step) && !step.talks) return undefined;
  const { talk }: { talk: Talk } = await import(`../../checks/${stepId}/talk.ts`);
  return talk;
}

/** Makes the view's lab known here, if it is an instructor's own. */
export function joinCourse(view: ModuleView): ModuleView {
  if (view.lab) setCurrentCourse(withLab(currentCourse(), view.lab.step));
  return view;
}

export function infoOf({ id, title, stretch, stage, unmarked, hints }: AcmeCheck): CheckInfo {
  return { id, title, required: !stretch, stage: stretch ? undefined : stage, unmarked, hints };
}

/** The runner validates it: an instructor's code may export anything. */
export function describeLab(code: string): LabDescription | { error: string } {
  try {
    const { step, checks, talk } = exportsOf(code);
    return {
      step: step && { ...step, talks: typeof talk === "function" },
      checks: checks?.map?.(infoOf),
    };
  } catch (error) {
    return { error: String(error) };
  }
}

function exportsOf(code: string): LabExports {
  const known = labs.get(code);
  if (known) return known;
  const module = { exports: {} as LabExports };
  const requireForChecks = (name: string): unknown => {
    const found = FOR_CHECKS[name]?.() ?? process.getBuiltinModule(name);
    if (!found) throw new Error(`The grader does not offer "${name}" to checks.`);
    return found;
  };
  compileFunction(code, ["module", "require"], { filename: "checks" })(module, requireForChecks);
  labs.set(code, module.exports);
  return module.exports;
}
