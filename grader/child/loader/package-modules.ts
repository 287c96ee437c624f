// Packages and Node's own modules, in the form that a learner's files are linked to.

import { createRequire as createNodeRequire, isBuiltin } from "node:module";
import { isAbsolute } from "node:path";
import { constants, type Module, Script, SyntheticModule } from "node:vm";
import { LearnerError } from "../../course/learner-error.ts";
import { LEARNER_PACKAGES, STATELESS_PACKAGES } from "../../course/packages.ts";

export type Exports = Record<string, unknown>;

const modules = new Map<string, Promise<Module>>();
let bundledExports: (name: string) => Exports | undefined = () => undefined;

/** Node's own `import()`, as this file would call it outside the bundle. */
const importInstalled: (specifier: string) => Promise<Exports> = new Script(
  "(specifier) => import(specifier)",
  {
    filename: import.meta.url,
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  },
).runInThisContext();

const requireInstalled = createNodeRequire(import.meta.url);

/** Says what a learner gets for `import "<package>"`. */
export function providePackages(get: typeof bundledExports): void {
  bundledExports = get;
}

/** There is one of each in a process, however often the learner's files are run. */
export async function packageModule(specifier: string, allowed: string[]): Promise<Module> {
  if (!isBuiltin(specifier)) packageOf(specifier, allowed);
  const module = modules.get(specifier) ?? wrap(specifier, allowed);
  modules.set(specifier, module);
  return module;
}

/** What `import()` would give, without the time that its first use takes. */
function builtinExports(specifier: string): Exports | undefined {
  const builtin = process.getBuiltinModule(specifier);
  const exports = /^(node:)?module$/.test(specifier) ? { ...builtin, createRequire } : builtin;
  return exports && { ...exports, default: exports };
}

/** Its `require` gives the same packages as `import`, wherever the learner's folder lies. */
function createRequire(from: string | URL): NodeJS.Require {
  const real = createNodeRequire(from);
  const require = (specifier: string): unknown => {
    if (isPath(specifier) || isBuiltin(specifier)) return real(specifier);
    const name = packageOf(specifier, LEARNER_PACKAGES);
    return bundledExports(specifier) ?? requireInstalled(unbundled(specifier, name));
  };
  return Object.assign(require, real);
}

export function isPath(specifier: string): boolean {
  return /^(\.\.?(\/|$)|file:)/.test(specifier) || isAbsolute(specifier);
}

function packageOf(specifier: string, allowed: string[]): string {
  const name = allowed.find((one) => `${specifier}/`.startsWith(`${one}/`));
  if (name) return name;
  throw new LearnerError(
    `Steps run on Node's own modules and these packages: ${allowed.join(", ")}.`,
  );
}

/** A part of a package that is not in the bundle, if a second copy of it can do no harm. */
function unbundled(specifier: string, name: string): string {
  if (STATELESS_PACKAGES.includes(name)) return specifier;
  throw new LearnerError(
    `The grader does not offer that part of ${name}. Import what you need from "${name}" itself.`,
  );
}

async function wrap(specifier: string, allowed: string[]): Promise<Module> {
  const exports =
    bundledExports(specifier) ??
    builtinExports(specifier) ??
    (await importInstalled(unbundled(specifier, packageOf(specifier, allowed))));
  return moduleOf(exports);
}

export async function moduleOf(exports: Exports): Promise<Module> {
  const names = Object.keys(exports);
  const module = new SyntheticModule(names, () => {
    for (const name of names) module.setExport(name, exports[name]);
  });
  await module.link(() => module);
  await module.evaluate();
  return module;
}
