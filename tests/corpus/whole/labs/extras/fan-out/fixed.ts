import { RunContext } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import type { Review } from "./review";
import { work } from "./worker";

const SUBJECTS = ["invoices", "API status", "webhooks status"];

/** The same review, of subjects that are known in advance. */
export async function reviewFixedSubjects(context: SupportContext): Promise<Review> {
  const shared = new RunContext(context);
  const parts = await Promise.all(SUBJECTS.map((subject) => work(subject, shared)));
  return { answer: parts.map((part) => part.text).join("\n\n"), usage: shared.usage };
}
