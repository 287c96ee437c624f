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
export function packageModule(specifier: string): Promise<Module> {
  const module = modules.get(specifier) ?? wrap(specifier);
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
    return bundledExports(specifier) ?? requireInstalled(unbundled(specifier));
  };
  return Object.assign(require, real);
}

export function isPath(specifier: string): boolean {
  return /^(\.\.?(\/|$)|file:)/.test(specifier) || isAbsolute(specifier);
}

/** A part of a package that is not in the bundle, if a second copy of it can do no harm. */
function unbundled(specifier: string): string {
  const name = LEARNER_PACKAGES.find((one) => `${specifier}/`.startsWith(`${one}/`));
  if (name && STATELESS_PACKAGES.includes(name)) return specifier;
  throw new LearnerError(
    name
      ? `The grader does not offer that part of ${name}. Import what you need from "${name}" itself.`
      : `Steps run on Node's own modules and these packages: ${LEARNER_PACKAGES.join(", ")}.`,
  );
}

async function wrap(specifier: string): Promise<Module> {
  const exports =
    bundledExports(specifier) ??
    builtinExports(specifier) ??
    (await importInstalled(unbundled(specifier)));
  const names = Object.keys(exports);
  const module = new SyntheticModule(names, () => {
    for (const name of names) module.setExport(name, exports[name]);
  });
  await module.link(() => module);
  await module.evaluate();
  return module;
}
