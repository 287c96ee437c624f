// What the class page's sections share.
import type { VNode } from "preact";
import type { ClassRow } from "../../../teach/class/page-data.ts";
import type { Parent } from "../design/parts.tsx";

export const STATUS_LABELS: Record<ClassRow["status"], string> = {
  graded: "Graded",
  empty: "No steps",
  unreadable: "Unreadable",
  ambiguous: "Ambiguous",
  refused: "Refused",
  missing: "Handed in nothing",
  unmatched: "No work matched",
  pending: "No mark yet",
  held: "Held for you",
  error: "The grader failed",
};

export function anchorOf(rowNumber: number): string {
  return `submission-${rowNumber + 1}`;
}

export function stepsPassed({ steps }: ClassRow): number {
  return steps.filter(({ status }) => status === "passed").length;
}

/** A submission's name, leading to its messages. `bdi` keeps a right-to-left name in its place. */
export function NameLink({ rows, rowNumber }: { rows: ClassRow[]; rowNumber: number }): VNode {
  return (
    <a href={`#${anchorOf(rowNumber)}`}>
      <bdi>{rows[rowNumber]?.name}</bdi>
    </a>
  );
}

interface SectionProps extends Parent {
  id: string;
  title: string;
  lead: string;
}

export function Section({ id, title, lead, children }: SectionProps): VNode {
  return (
    <section id={id} class="stack" aria-labelledby={`${id}-title`}>
      <div>
        <h2 id={`${id}-title`}>{title}</h2>
        <p class="quiet">{lead}</p>
      </div>
      {children}
    </section>
  );
}
