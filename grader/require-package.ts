import { createRequire } from "node:module";

/** Loads a package from `node_modules`. That keeps it out of the bundle that every command reads. */
export function requirePackage<Exports>(name: string): Exports {
  return createRequire(import.meta.url)(name);
}
