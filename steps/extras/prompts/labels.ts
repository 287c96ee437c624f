import type { Label } from "./types";

// TODO (stage 1): read transcripts.json, and give each transcript a label, by its id.
export const labels: Record<string, Label> = {};
