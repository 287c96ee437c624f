import type { Cause, Incident } from "./types";

/** Names the reason why the incident's invoice has two refund rows. */
export function diagnose(incident: Incident): Cause {
  // TODO: find the two runs that wrote the invoice's rows, and compare them.
  throw new Error("TODO: name the cause in diagnose");
}
