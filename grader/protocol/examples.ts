// Running one of a lesson's examples in a step's process.
import type { CheckOutcome } from "./checks.ts";
import type { ModuleView } from "./module-view.ts";
import type { Recording } from "./recording.ts";

export interface ExampleRequest {
  view: ModuleView;
  /** The example's file, within the module. */
  path: string;
  /** As the lesson has them, in YAML. */
  cues?: string;
  needsDatabase: boolean;
  /** It is a Vitest file, and not a script. */
  isTest: boolean;
  limitMs: number;
}

export interface ExampleOutcome extends CheckOutcome {
  printed: string;
  recording: Recording;
}
