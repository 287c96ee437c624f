import type { RecordingFlags } from "../live/flags.ts";
import type { Case } from "./cases-file.ts";
import type { ComparisonRenderer } from "./show-comparison.ts";

export interface EvalOptions extends RecordingFlags {
  step?: string;
  cases?: string;
  repeat: number;
  dev?: boolean;
  showHeldOut?: boolean;
  save?: string;
  fresh?: boolean;
  against?: string;
  compare?: string[];
  fault?: string[];
  module?: string;
  seed?: number;
  renderPage: ComparisonRenderer;
}

export function isChosen({ heldOut }: Case, { dev }: EvalOptions): boolean {
  return !(dev && heldOut);
}

export function isShown({ heldOut }: Case, { showHeldOut }: EvalOptions): boolean {
  return showHeldOut || !heldOut;
}
