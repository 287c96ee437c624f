import { stepOfPath } from "../../../course/course.ts";
import { hrefOf, hrefOfFile, type StepView } from "../shell/route.ts";

/** A lesson invites the learner to a view by linking to that view's part of the manual. */
const INVITATIONS: Record<string, StepView> = {
  "/docs/browser.md#be-the-model": "model",
  "/docs/browser.md#the-playground": "playground",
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

  const [, doc] = /^\/docs\/([a-z-]+)\.md$/.exec(pathname) ?? [];
  if (doc) return `#/docs/${doc}${hash.replace("#", "/")}`;
  const [, path = ""] = /^\/steps\/(.+)$/.exec(pathname) ?? [];
  const step = stepOfPath(path);
  return step && (path.endsWith(".ts") ? hrefOfFile(step, path) : hrefOf(step));
}
