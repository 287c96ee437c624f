import type { SupportContext } from "../../02-context/context";
import type { Review } from "./review";

const SUBJECTS = ["invoices", "API status", "webhooks status"];

/** The same review, of subjects that are known in advance. */
export async function reviewFixedSubjects(context: SupportContext): Promise<Review> {
  // TODO (stage 4): run a worker for each subject, all at once, and join their answers in code.
  throw new Error("TODO: run the workers in reviewFixedSubjects");
}
