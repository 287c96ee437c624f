import type { Diagnosis } from "./types";

// TODO: read traces.json, and fill this in.
export const diagnosis: Diagnosis = {
  misrouted: [],
  cause: "TODO",
};
