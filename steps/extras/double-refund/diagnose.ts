import type { Cause, Incident } from "./types";

/** Names the reason why the incident's invoice has two refund rows. */
export function diagnose(incident: Incident): Cause {
  // TODO (stage 1): find the two runs that wrote the invoice's rows, and compare them.
  // TODO (stage 2): allow for a run that died inside its tool, and for runs about other invoices.
  throw new Error("TODO: name the cause in diagnose");
}
