// What the page's sections share.

import { type Html, html } from "../../../report/html.ts";
import type { Scheme } from "../../marks/scheme.ts";
import type { Row } from "../row.ts";

export interface ClassView {
  rows: Row[];
  scheme: Scheme;
  strays: string[];
}

export const STATUS_LABELS: Record<Row["status"], string> = {
  graded: "Graded",
  empty: "No steps",
  unreadable: "Unreadable",
  ambiguous: "Steps in several places",
  refused: "Refused",
  error: "The grader failed",
};

export function anchorOf(rowNumber: number): string {
  return `submission-${rowNumber + 1}`;
}

/** A submission's name, leading to its messages. `bdi` keeps a right-to-left name in its place. */
export function linkTo(rows: Row[], rowNumber: number): Html {
  return html`<a href="#${anchorOf(rowNumber)}"><bdi>${rows[rowNumber]?.name}</bdi></a>`;
}

export function section(id: string, title: string, lead: string, body: Html): Html {
  return html`<section id="${id}" aria-labelledby="${id}-title">
<h2 id="${id}-title">${title}</h2><p class="lead">${lead}</p>${body}</section>`;
}
