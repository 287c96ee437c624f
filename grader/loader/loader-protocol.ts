// What the main thread and the loader's thread agree on.
import type { ModuleView } from "./module-view.ts";

export const ENTRY_SCHEME = "workbook-entry:";
export const PACKAGE_SCHEME = "workbook-package:";
/** `globalThis[Symbol.for(PACKAGE_GETTER)](name)` gives a bundled package. */
export const PACKAGE_GETTER = "agents-workbook.package";
export const HEARTBEAT_MS = 100;

export const LEARNER_PACKAGES = [
  "@openai/agents",
  "@openai/agents-core",
  "openai",
  "zod",
  "pg",
  "gpt-tokenizer",
];

/** Travels in the specifier of an entry import. */
export interface EntryRequest {
  view: ModuleView;
  path: string;
  /** Files are run once for each number. A script has 0, and URLs with no query, as under Node. */
  generation: number;
}

export interface HooksData {
  buildDir: string;
  /** Bumped by the main thread for as long as its event loop turns. */
  heartbeat: Int32Array;
}
