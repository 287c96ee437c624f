// Packages and Node's own modules, in the form that a learner's files are linked to.
import { join } from "node:path";
import { constants, type Module, Script, SyntheticModule } from "node:vm";
import { PACKAGE_ROOT } from "../../paths.ts";

export type Exports = Record<string, unknown>;

const modules = new Map<string, Promise<Module>>();
let bundledExports: (name: string) => Exports | undefined = () => undefined;

/** Node's own `import()`, as a file at the workbook's root would call it. */
const importFromRoot: (specifier: string) => Promise<Exports> = new Script(
  "(specifier) => import(specifier)",
  {
    filename: join(PACKAGE_ROOT, "package.json"),
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  },
).runInThisContext();

/** Says what a learner gets for `import "<package>"`. Any other comes from `node_modules`. */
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
  return builtin && { ...builtin, default: builtin };
}

async function wrap(specifier: string): Promise<Module> {
  const exports =
    bundledExports(specifier) ?? builtinExports(specifier) ?? (await importFromRoot(specifier));
  const names = Object.keys(exports);
  const module = new SyntheticModule(names, () => {
    for (const name of names) module.setExport(name, exports[name]);
  });
  await module.link(() => module);
  await module.evaluate();
  return module;
}
