import { hasMark, type MarkedReport } from "./marks.ts";
import type { Scheme } from "./scheme.ts";

type Render = (report: MarkedReport, scheme: Scheme) => string;

/** What `--reporter` takes, each as a whole document. Only the one that is asked for is loaded. */
export const FORMATS: Record<Format, () => Promise<Render>> = {
  terminal: async () => (await import("./feedback.ts")).renderFeedback,
  json: async () => renderMarkedJson,
  junit: async () => (await import("./junit.ts")).renderJunit,
  gradescope: async () => (await import("./gradescope.ts")).renderGradescope,
  markdown: async () => (await import("./markdown.ts")).renderMarkdown,
};

export type Format = "terminal" | "json" | "junit" | "gradescope" | "markdown";

export function renderMarkedJson(report: MarkedReport): string {
  return renderJson(hasMark(report) ? report : { ...report, marks: undefined });
}

export function renderJson(report: object): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}
