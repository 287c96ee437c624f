// What a person may choose for a conversation. Light to import: the command line and the page list these.
import type { Fault } from "../../../fixtures/acme/faults.ts";
import type { Step } from "../../course/course.ts";

export const CUSTOMERS = ["own", "other", "longtime"] as const;
export const PLANS = ["free", "pro", "enterprise"] as const;
export const DECISIONS = ["approve", "reject"] as const;
export const MAX_LIVE_REQUESTS = 50;

/** They hold from the next message on. */
export interface Settings {
  customer: (typeof CUSTOMERS)[number];
  plan: (typeof PLANS)[number];
  faults: Fault[];
  /** The next message has a new conversation id, and so a new session. The services keep their rows. */
  startsAnew?: boolean;
}

/** An instructor's lab that builds on no step has no use for Acme's customers and invoices. */
export function isAboutAcme(step: Step): boolean {
  return step.buildsOn !== 0;
}

/** The playground keeps one conversation for each step, among the chats. */
export function isPlaygroundName(name: string): boolean {
  return name.startsWith("playground-");
}
