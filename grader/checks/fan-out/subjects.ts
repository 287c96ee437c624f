// Which subject a worker was given, whatever words the learner put around it.
import type { Field, ModelCall, Service } from "../../toolbox/index.ts";

export const SUBJECTS = ["invoices", "API status", "webhooks status", "dashboard status"] as const;
export type Subject = (typeof SUBJECTS)[number];

export const SERVICE_OF: Partial<Record<Subject, Service>> = {
  "API status": "api",
  "webhooks status": "webhooks",
  "dashboard status": "dashboard",
};

const NAME_OF: Record<Subject, RegExp> = {
  invoices: /invoice/gi,
  "API status": /(?<![a-z])api(?![a-z])/gi,
  "webhooks status": /webhook/gi,
  "dashboard status": /dashboard/gi,
};

type Part = "input" | "instructions";

/** How often each subject is named in the words that all the workers share, in SUBJECTS' order. */
export interface StandingText extends Record<Part, number[]> {
  /** The subject that no worker's own words name, as when "invoices" is in another language. */
  unnamed?: Subject;
}

export function textOf({ prompt }: ModelCall, part: Part): string {
  if (part === "instructions") return prompt.instructions;
  return prompt.items
    .flatMap((item) => (item.type === "message" && item.role !== "assistant" ? item.text : []))
    .join("\n");
}

function mentions(text: string, subject: Subject): number {
  return text.replace(/([a-z])([A-Z])/g, "$1 $2").match(NAME_OF[subject])?.length ?? 0;
}

export function standingTextOf(openings: ModelCall[]): StandingText {
  const shared = (part: Part): number[] =>
    SUBJECTS.map((subject) =>
      openings.length < 2
        ? 0
        : Math.min(...openings.map((call) => mentions(textOf(call, part), subject))),
    );
  const standing = { input: shared("input"), instructions: shared("instructions") };
  const named = openings.map((call) => namedSubjectOf(call, standing));
  return { ...standing, unnamed: SUBJECTS.find((subject) => !named.includes(subject)) };
}

/** The subjects that a request names more often than the standing text does, most often first. */
export function namedIn(call: ModelCall, part: Part, standing: StandingText): Subject[] {
  const excess = (subject: Subject): number =>
    mentions(textOf(call, part), subject) - (standing[part][SUBJECTS.indexOf(subject)] ?? 0);
  return SUBJECTS.filter((subject) => excess(subject) > 0).sort((a, b) => excess(b) - excess(a));
}

function namedSubjectOf(call: ModelCall, standing: StandingText): Subject | undefined {
  const named = namedIn(call, "input", standing);
  // A brief on any subject may speak of an API.
  const inInput = named.find((subject) => subject !== "API status") ?? named[0];
  return inInput ?? namedIn(call, "instructions", standing)[0];
}

export function subjectOf(call: ModelCall, standing: StandingText): Subject {
  return namedSubjectOf(call, standing) ?? standing.unnamed ?? "invoices";
}

/** What the orchestrator writes in one field of its tool, to ask for a subject. */
export function valuesFor(subject: Subject, { options }: Field): unknown[] {
  if (!options) return [subject];
  const own = options.filter((option) => mentions(String(option), subject) > 0);
  const neutral = options.filter((option) =>
    SUBJECTS.every((other) => mentions(String(option), other) === 0),
  );
  return [...own, ...neutral, null];
}
