import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Html, html } from "../../../report/html.ts";
import type { MarkedReport } from "../../marks/marks.ts";
import { type Row, reportPath } from "../row.ts";
import { renderCommonestFailures, renderPassRates } from "./check-sections.ts";
import { renderClassTable } from "./class-table.ts";
import { renderMessages } from "./messages.ts";
import { renderAttention, renderFigures, renderHeader } from "./overview.ts";
import type { ClassView } from "./parts.ts";
import { Tally } from "./tally.ts";

const STYLES = ["base.css", "class-table.css", "sections.css"];

/** The page in parts. Reports are read from the results folder one at a time, and never all held. */
export function* renderPage(view: ClassView, resultsDir: string): Iterable<string> {
  const reportOf = (row: Row): MarkedReport | undefined =>
    row.mark && JSON.parse(readFileSync(join(resultsDir, reportPath(row, "json")), "utf8"));
  const tally = new Tally();
  for (const [rowNumber, row] of view.rows.entries()) {
    const report = reportOf(row);
    if (report) tally.add(report, rowNumber);
  }

  const style = STYLES.map(readAsset).join("");
  const script = readAsset("page.js");
  const policy = `default-src 'none'; style-src ${allow(style)}; script-src ${allow(script)}; base-uri 'none'; form-action 'none'`;
  yield String(html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${view.scheme.title ?? "Class report"} · Agents Workbook</title>
<style>${new Html(style)}</style></head>
<body>${renderHeader(view)}<main>${renderFigures(view)}
${renderAttention(view)}${renderClassTable(view)}
${renderCommonestFailures(view, tally)}${renderPassRates(view, tally)}
<section id="messages" aria-labelledby="messages-title"><h2 id="messages-title">Each submission's messages</h2>
<p class="lead">What the grader said about every check that did not pass.</p><div class="card">`);
  for (const [rowNumber, row] of view.rows.entries()) {
    yield String(renderMessages(row, rowNumber, reportOf(row)));
  }
  yield `</div></section></main><script type="module">${script}</script></body></html>\n`;
}

/** A browser hashes the text with LF endings, whatever a checkout has made of them. */
function readAsset(name: string): string {
  return readFileSync(new URL(name, import.meta.url), "utf8").replaceAll("\r\n", "\n");
}

function allow(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
