import type { Mark } from "../../marks/marks.ts";
import type { Attempt } from "../attempts/attempt.ts";
import type { StoredExport } from "../roster/exports.ts";
import type { Membership } from "../roster/teams.ts";
import type { Assignment } from "./assignment.ts";

export const RESULTS_VERSION = 3;

export interface ClassRecord {
  assignment?: Assignment;
  attempts: Attempt[];
  /** The oldest first. */
  exports: StoredExport[];
  /** From --groups. */
  memberships: Membership[];
  /** What the last finished run gave. No mark depends on it: it is there to tell what has changed. */
  given?: GivenMark[];
}

export interface GivenMark {
  id: string;
  name: string;
  mark?: Mark;
  /** Each score that upload.csv has ever had for them. */
  uploaded: number[];
  /** What the mark rested on. An earlier release did not store it. */
  basis?: Basis;
}

export interface Basis {
  /** The source of the attempt that counted. */
  source?: string;
  work?: string;
  /** How many there were. */
  attempts: number;
  isLate: boolean;
  override: string;
  assignment: string;
}
