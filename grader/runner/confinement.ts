import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PRODUCT_DOCS_DIR } from "../../fixtures/acme/product-docs.ts";
import { shortLine } from "../../fixtures/text.ts";
import { stepById, stepOfPath, stepsBefore } from "../course/course.ts";
import { STATELESS_PACKAGES } from "../course/packages.ts";
import { PACKAGE_ROOT } from "../paths.ts";
import type { ModuleView } from "../protocol/module-view.ts";
import type { ModuleRequest } from "../protocol/modules.ts";
import { packageFolder } from "./build/current-build.ts";
import type { LearnerModule } from "./learner-module.ts";
import { plainText } from "./processes/output-log.ts";
import type { Supplies } from "./step-session.ts";
import { Tampering } from "./tampering.ts";

const MAX_EVIDENCE_CHARS = 500;

/** Supplies for the grading of another person's code. */
export function confine(supplies: Supplies, { root, label }: LearnerModule): Supplies {
  const halt = new AbortController();
  return {
    ...supplies,
    processOptions: { ...supplies.processOptions, readable: readableFor(root), writable: root },
    signal: AbortSignal.any([halt.signal, supplies.signal ?? halt.signal]),
    hold(step, { text, at }) {
      const place = at && {
        file: clean(`${label}/${at.file}`),
        line: Number(at.line) || undefined,
      };
      halt.abort(new Tampering({ step, text: clean(text), at: place }));
    },
  };
}

/** The evidence comes from the process that is in doubt. */
function clean(text: string): string {
  return plainText(shortLine(String(text), MAX_EVIDENCE_CHARS));
}

/** All that a confined process may read. The solutions are not in it: the runner sends stand-ins. */
function readableFor(moduleRoot: string): string[] {
  const packages = STATELESS_PACKAGES.flatMap((name) => packageFolder(name) ?? []);
  const manifest = join(PACKAGE_ROOT, "package.json");
  return [
    moduleRoot,
    PRODUCT_DOCS_DIR,
    manifest,
    ...packages.flatMap((dir) => [...linksTo(dir), realpathSync(dir)]),
  ];
}

/** Node must see each link that it follows. That opens a linked node_modules, unless the workbook is in it. */
function linksTo(packageDir: string): string[] {
  const parent = dirname(packageDir);
  if (!lstatSync(parent).isSymbolicLink() || existsSync(join(parent, "agents-workbook")))
    return [packageDir];
  return [parent, join(realpathSync(parent), basename(packageDir))];
}

/** A process names the view that it wants a file from. It may differ only in its earlier steps' stand-ins. */
export function isWithinView({ view, importer }: ModuleRequest, given: ModuleView): boolean {
  const earlier = stepsBefore(stepById(given.stepId)).map(({ id }) => id);
  const importing = importer?.isStandIn ? [stepOfPath(importer.path)?.id ?? ""] : [];
  return (
    (["root", "referenceRoot", "stepId"] as const).every((key) => view[key] === given[key]) &&
    [...view.standIns, ...importing].every((id) => earlier.includes(id))
  );
}
