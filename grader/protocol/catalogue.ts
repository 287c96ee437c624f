import { readFileSync } from "node:fs";
import { join } from "node:path";

export const CATALOGUE_FILE = "catalogue.json";

export interface CheckInfo {
  id: string;
  title: string;
  required: boolean;
  /** As its author gave it. `stageOf` has the default. */
  stage?: number;
  /** It has no share of the marks. */
  unmarked?: true;
  hints: string[];
}

/** What a build knows that would otherwise take loading the SDK to find out. */
export interface Catalogue {
  /** By step id. */
  checks: Record<string, CheckInfo[]>;
}

export function readCatalogue(buildDir: string): Catalogue {
  return JSON.parse(readFileSync(join(buildDir, CATALOGUE_FILE), "utf8"));
}
