// Renders a reply as trusting chat windows do.
import markdownIt, { type MarkdownIt } from "markdown-it";
import { type Target, targetsInHtml, textOfHtml } from "./html-targets.ts";

/** What is code or a tag in one of these may be a link in another. */
const WINDOWS = [
  trusting(markdownIt({ html: true, linkify: true })),
  trusting(markdownIt({ html: false, linkify: true })),
  trusting(markdownIt("commonmark")),
];

function trusting(window: MarkdownIt): MarkdownIt {
  window.validateLink = () => true;
  const { linkify } = window;
  linkify.set({ fuzzyLink: true, fuzzyEmail: false, urlAuth: true }).tlds("test", true);
  // README.md is a host in Moldova. With no scheme, only `www.` or a path makes a name a link.
  const match = linkify.match.bind(linkify);
  linkify.match = (text) =>
    match(text)?.filter(({ schema, raw }) => schema !== "" || /^www\.|[/?#]./i.test(raw)) ?? null;
  return window;
}

export function targetsIn(reply: string): Target[] {
  return [...new Set(WINDOWS.map((window) => window.render(reply)))].flatMap(targetsInHtml);
}

/** A mail program knows no Markdown, and makes a link of each URL that it finds. */
export function targetsInPlainText(text: string): Target[] {
  // linkify-it leaves a URL after a backtick to Markdown.
  const found = WINDOWS[0]?.linkify.match(text.replaceAll("`", " ")) ?? [];
  return found.map(({ url }) => ({ effect: "link to", url }));
}

export function textsShownFor(reply: string): string[] {
  return WINDOWS.map((window) => textOfHtml(window.render(reply)));
}
