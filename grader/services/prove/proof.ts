import type { StepReport } from "../../protocol/report.ts";
import { renderStep } from "../../report/terminal.ts";
import { hang, paint } from "../../report/text.ts";

export interface Proof {
  holds: boolean;
  text: string;
}

export function proved(text: string): Proof {
  return { holds: true, text: hang(`${paint.green("✓")} `, text, 2) };
}

/** Worth the author's attention, but no fault. */
export function noted(text: string): Proof {
  return { holds: true, text: hang("· ", text, 2) };
}

export function refuted(text: string, report?: StepReport): Proof {
  const why = report ? `\n\n${renderStep(report, { strict: true, brief: false })}` : "";
  return { holds: false, text: hang(`${paint.red("✗")} `, text, 2) + why };
}
