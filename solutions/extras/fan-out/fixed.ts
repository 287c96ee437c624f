import { RunContext } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import type { Review } from "./review";
import { reviewSubject } from "./worker";

const SUBJECTS = ["invoices", "API status", "webhooks status"];

/** Code knows the subjects, so no model call goes on choosing them or on joining the parts. */
export async function reviewFixedSubjects(context: SupportContext): Promise<Review> {
  const runContext = new RunContext(context);
  const parts = await Promise.all(SUBJECTS.map((subject) => reviewSubject(subject, runContext)));
  return { answer: parts.join("\n\n"), usage: runContext.usage };
}
