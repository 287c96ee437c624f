// The runner compiles for all its processes, so that esbuild starts once.
import type { Problem } from "../course/learner-error.ts";

export interface SourceFile {
  source: string;
  url: string;
  /** Within the module. */
  path: string;
}

export type Compiled = { code: string; map: string } | { problem: Problem };

export interface Compiler {
  compile(file: SourceFile): Promise<Compiled>;
}
