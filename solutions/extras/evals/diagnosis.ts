import type { Diagnosis } from "./types";

export const diagnosis: Diagnosis = {
  // trace_46 is an outage, and no misroute. trace_47 shows that the model errs only some of the time.
  misrouted: ["trace_44", "trace_48"],
  // Added to Technical's description on 3 June. The instructions changed a day sooner, and did no harm.
  cause: "anything about API usage or limits",
};
