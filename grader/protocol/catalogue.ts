import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { CheckInfo } from "../course/check-info.ts";

export const CATALOGUE_FILE = "catalogue.json";

export type { CheckInfo };

/** What a build knows that would otherwise take loading the SDK to find out. */
export interface Catalogue {
  /** By step id. */
  checks: Record<string, CheckInfo[]>;
}

export function readCatalogue(buildDir: string): Catalogue {
  return JSON.parse(readFileSync(join(buildDir, CATALOGUE_FILE), "utf8"));
}
