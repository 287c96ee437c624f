import type { Diagnosis } from "./types";

// TODO (stage 1): read traces.json, and fill this in.
export const diagnosis: Diagnosis = {
  misrouted: [],
  cause: "TODO",
};
