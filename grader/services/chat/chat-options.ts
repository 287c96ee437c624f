import type { Fault } from "../../../fixtures/acme/faults.ts";
import type { Settings } from "../conversation/settings.ts";
import type { RecordingFlags } from "../live/flags.ts";

export interface ChatOptions extends RecordingFlags {
  resume?: boolean;
  step?: string;
  /** The folder of an author's lab. */
  lab?: string;
  customer?: Settings["customer"];
  plan?: Settings["plan"];
  fault?: Fault[];
  databaseUrl?: string;
  module?: string;
  seed?: number;
}
