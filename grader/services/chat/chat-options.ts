import type { Fault } from "../../../fixtures/acme/faults.ts";
import type { RecordingFlags } from "../live/recorded.ts";

export const CUSTOMERS = ["own", "other", "longtime"] as const;
export const PLANS = ["free", "pro", "enterprise"] as const;
export const MAX_LIVE_REQUESTS = 50;

export interface ChatOptions extends RecordingFlags {
  resume?: boolean;
  step?: string;
  customer?: (typeof CUSTOMERS)[number];
  plan?: (typeof PLANS)[number];
  fault?: Fault[];
  databaseUrl?: string;
  module?: string;
  seed?: number;
}
