import { stepOfPath } from "../../../course/course.ts";
import { hrefOf, hrefOfFile, type StepView } from "../shell/route.ts";

/** A lesson invites the learner to a view by linking to that view's part of the manual. */
const INVITATIONS: Record<string, StepView> = {
  "/docs/browser.md#be-the-model": "model",
  "/docs/browser.md#the-playground": "playground",
};

/** The testing library's pages are shown as if they were in docs/, and link to each other from there. */
const LIBRARY_PAGES: Record<string, string> = {
  "/fixtures/openai/README.md": "library",
  "/fixtures/openai/API.md": "library-api",
  "/docs/README.md": "library",
  "/docs/API.md": "library-api",
};

/** Where a link in the file `from` leads in the page. Undefined for one that leads nowhere here. */
export function linkTarget(href: string, from: string): string | undefined {
  if (/^https?:\/\//.test(href)) return href;
  if (!URL.canParse(href, `file:///${from}`)) return undefined;
  const { protocol, pathname, hash } = new URL(href, `file:///${from}`);
  if (protocol !== "file:") return undefined;
  const here = stepOfPath(from.replace(/^steps\//, ""));
  const invited = INVITATIONS[pathname + hash];
  if (here && invited) return hrefOf(here, invited);

  const doc = LIBRARY_PAGES[pathname] ?? /^\/docs\/([a-z-]+)\.md$/.exec(pathname)?.[1];
  if (doc) return `#/docs/${doc}${hash.replace("#", "/")}`;
  const [, path = ""] = /^\/steps\/(.+)$/.exec(pathname) ?? [];
  const step = stepOfPath(path);
  return step && (path.endsWith(".ts") ? hrefOfFile(step, path) : hrefOf(step));
}
