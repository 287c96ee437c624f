import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { plural, shortLine } from "../../../../fixtures/text.ts";
import { Html, html } from "../../../report/html.ts";
import type { TraceFile } from "../trace-schema.ts";
import { type Conversation, conversationsOf, type Turn, totalsOf } from "../turns.ts";
import { costOf, count, NO_GROUP } from "../wording.ts";
import { renderPlot } from "./token-plot.ts";
import { renderWaterfall } from "./waterfall.ts";

const MAX_TITLE_CHARS = 160;

/** One page that needs nothing else. Its policy lets only its own style and script run. */
export function renderPage(file: TraceFile): string {
  const style = readAsset("page.css");
  const script = readAsset("page.js");
  const policy =
    `default-src 'none'; style-src ${hashOf(style)}; script-src ${hashOf(script)}; ` +
    "base-uri 'none'; form-action 'none'";
  const conversations = conversationsOf(file);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Traces · ${file.title}</title>
<style>${new Html(style)}</style>
</head>
<body>
${renderHeader(file)}
<main>
${conversations.map((conversation) => renderConversation(conversation, file))}
${conversations.length === 0 && html`<p class="card">No trace was started, and no model was called.</p>`}
</main>
<script type="module">${new Html(script)}</script>
</body>
</html>
`.toString();
}

function renderHeader({ title, savedAt, isLive, traces, calls }: TraceFile): Html {
  const { requests, inputTokens, cachedTokens, outputTokens } = totalsOf(calls);
  const figures: [string, number][] = [
    ["Traces", traces.length],
    ["Model calls", requests],
    ["Input tokens", inputTokens],
    ["Cached", cachedTokens],
    ["Output tokens", outputTokens],
  ];
  const when = `${savedAt.slice(0, 16).replace("T", " ")} UTC`;
  return html`<header>
  <div>
    <p class="eyebrow">Agents Workbook · ${isLive ? "live model" : "fake model"} · ${when}</p>
    <h1>${title}</h1>
    <p class="quiet"><mark>Marked text</mark> was written by the SDK, and not by you.
      <span class="keys"><kbd>↑</kbd> <kbd>↓</kbd> move between spans.</span></p>
  </div>
  <dl class="figures">${figures.map(([name, value]) => html`<div><dt>${name}</dt><dd>${count(value)}</dd></div>`)}</dl>
</header>`;
}

function renderConversation({ groupId, turns }: Conversation, file: TraceFile): Html {
  const isTraced = turns.some(({ trace }) => trace);
  const ungrouped = isTraced ? NO_GROUP : "Model calls outside any trace";
  return html`<section class="conversation">
  <h2>${groupId === undefined ? ungrouped : html`Conversation <code>${groupId}</code>`}
    <span class="quiet">${plural(turns.length, isTraced ? "trace" : "message")}</span></h2>
  <div class="card overview">
    <nav aria-label="Turns of ${groupId ?? ungrouped}"><ol>${turns.map(renderLink)}</ol></nav>
    ${renderPlot(turns, file.historyBudget)}
  </div>
  ${turns.map(renderTurn)}
</section>`;
}

function renderLink(turn: Turn): Html {
  return html`<li><a href="#turn-${turn.number}"><span class="number">${turn.number}</span>
    <span class="clip">${titleOf(turn)}</span>${renderStatus(turn)}</a></li>`;
}

function renderTurn(turn: Turn): Html {
  const { number, trace, calls } = turn;
  const metadata = JSON.stringify(trace?.metadata ?? {});
  const facts = [trace?.workflow_name ?? "No trace", costOf(calls), metadata !== "{}" && metadata];
  return html`<article class="card turn" id="turn-${number}">
  <div class="turn-head">
    <h3><span class="number">${number}</span><span>${titleOf(turn)}</span>${renderStatus(turn)}</h3>
    ${trace?.result && html`<p class="reply">${shortLine(trace.result.reply, 2 * MAX_TITLE_CHARS)}</p>`}
    <p class="quiet">${facts.filter(Boolean).join(" · ")}</p>
  </div>
  ${renderWaterfall(turn)}
</article>`;
}

function renderStatus({ trace }: Turn): Html | undefined {
  const status = trace?.result?.status;
  return status ? html`<span class="status" data-status="${status}">${status}</span>` : undefined;
}

function titleOf({ text, trace }: Turn): string {
  return shortLine(text ?? trace?.workflow_name ?? "No message", MAX_TITLE_CHARS);
}

/** A browser reads CRLF as LF before it checks a hash. */
function readAsset(name: string): string {
  return readFileSync(new URL(name, import.meta.url), "utf8").replaceAll("\r\n", "\n");
}

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}
