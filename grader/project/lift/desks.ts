// The desks that can be lifted, and what each of them can do.
import { CORE_STEPS, currentCourse, folderOf, type Step } from "../../course/course.ts";

export interface Desk {
  step: Step;
  /** The folder of templates/lift/ that serves it. */
  server: "steps" | "streaming" | "go-live";
}

/** The most complete first. */
const IDS = [
  "go-live",
  "streaming",
  "night-shift",
  "08-failure-drills",
  "07-docs-search",
  "06-sessions",
  "05-tracing",
  "04-guardrail",
];

const from = (id: string): string[] => IDS.slice(0, IDS.indexOf(id) + 1);

export const FEATURES = {
  sessions: { in: from("06-sessions"), text: "Memory, and history after a reload (step 6)" },
  docs: { in: from("07-docs-search"), text: "Searching the docs (step 7)" },
  failures: {
    in: from("08-failure-drills"),
    text: "Step 8's handling of failed tools, database errors and loops",
  },
  streaming: { in: from("streaming"), text: "Streamed replies (lab streaming)" },
  tickets: {
    in: ["go-live", "night-shift"],
    text: "Tickets for a person, and a retry policy (lab night-shift)",
  },
  links: {
    in: ["go-live", "night-shift"],
    text: "A link filter on the server (lab night-shift). The chat page has its own.",
  },
  confirmation: {
    in: ["go-live"],
    text: "Confirmation: a refund is filed as soon as the model asks for it (lab go-live)",
  },
  copies: {
    in: ["go-live"],
    text: "A quota, a health check, OpenTelemetry, and running several copies (lab go-live)",
  },
};

export function has({ step }: Desk, feature: { in: string[] }): boolean {
  return feature.in.includes(step.id);
}

/** The most complete first. A handout may not have the labs. */
export function allDesks(): Desk[] {
  const steps = [...CORE_STEPS, ...currentCourse().labs];
  return IDS.flatMap((id) => steps.filter((step) => step.id === id)).map((step) => ({
    step,
    server: step.id === "go-live" || step.id === "streaming" ? step.id : "steps",
  }));
}

/** The function that answers a message, for a desk that has no server of its own. */
export function entryOf({ step }: Desk): { deskFile: string; deskFunction: string } {
  return step.core
    ? { deskFile: `${folderOf(step)}/handle-message`, deskFunction: "handleSupportMessage" }
    : { deskFile: `${folderOf(step)}/night-desk`, deskFunction: "handleNightMessage" };
}
