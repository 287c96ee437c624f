import { createHash } from "node:crypto";
import type { Bundle } from "./bundle.ts";

/** A blank icon, so that the browser asks for none. The page draws its own. */
const HEAD = `<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer"><link rel="icon" href="data:,"><title>Agents Workbook</title>`;

/**
 * A page that needs no other file, in parts. Each of `data` is a JSON block that the script reads,
 * so no text of a user's is ever markup. The policy lets only that script run, and nothing load.
 */
export function* documentOf(
  { script, style }: Bundle,
  data: Iterable<unknown>,
  connectsTo = "'none'",
): Iterable<string> {
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    // The editor writes style sheets of its own.
    "style-src 'unsafe-inline'",
    "font-src data:",
    "img-src data:",
    `connect-src ${connectsTo}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  yield `<!doctype html>\n<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
${HEAD}<style>${style}</style></head>
<body><noscript>This page needs JavaScript.</noscript><div id="page"></div>\n`;
  for (const value of data) {
    const json = JSON.stringify(value).replaceAll("<", "\\u003c");
    yield `<script type="application/json">${json}</script>\n`;
  }
  yield `<script type="module">${script}</script></body></html>\n`;
}
