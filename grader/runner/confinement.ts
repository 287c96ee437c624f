import { realpathSync } from "node:fs";
import { join } from "node:path";
import { PRODUCT_DOCS_DIR } from "../../fixtures/acme/product-docs.ts";
import { STATELESS_PACKAGES } from "../course/packages.ts";
import { PACKAGE_ROOT } from "../paths.ts";
import { packageFolder } from "./build/current-build.ts";

/** All that a confined process may read. The solutions are not in it: the runner sends stand-ins. */
export function readableFor(moduleRoot: string): string[] {
  const packages = STATELESS_PACKAGES.flatMap((name) => packageFolder(name) ?? []);
  const manifest = join(PACKAGE_ROOT, "package.json");
  return [
    moduleRoot,
    PRODUCT_DOCS_DIR,
    manifest,
    ...packages.flatMap((dir) => [dir, realpathSync(dir)]),
  ];
}
