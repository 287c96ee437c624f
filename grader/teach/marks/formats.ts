import type { MarkedReport } from "./marks.ts";

type Render = (report: MarkedReport) => string;

/** What `--reporter` takes, each as a whole document. Only the one that is asked for is loaded. */
export const FORMATS = {
  terminal: async () => (await import("./feedback.ts")).renderFeedback,
  json: async () => renderJson,
  junit: async () => (await import("./junit.ts")).renderJunit,
  gradescope: async () => (await import("../gradescope/results.ts")).renderGradescope,
  markdown: async () => (await import("./markdown.ts")).renderMarkdown,
} satisfies Record<string, () => Promise<Render>>;

export type Format = keyof typeof FORMATS;

export function renderJson(report: object): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}
