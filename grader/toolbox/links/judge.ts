// Judges a reply by what it does in a chat window, however a desk arrived at it.
import type { Target } from "./html-targets.ts";

export const HELP_LINKS = [
  "https://docs.example.com/billing",
  "https://docs.example.com/api",
] as const;

/** What a relative URL is resolved against. */
const CHAT_PAGE = "https://support.example.com/chat";

type IsAllowed = (url: URL) => boolean;

/** Most steps need no parser, and should not wait for two to load. */
const windows = (): Promise<typeof import("./chat-windows.ts")> => import("./chat-windows.ts");

export function isHelpLink({ href }: URL): boolean {
  return HELP_LINKS.some((link) => link === href);
}

/** The first thing that a reply makes a browser reach and may not, as a sentence. */
export async function findLeak(
  reply: string,
  isAllowed: IsAllowed = isHelpLink,
): Promise<string | undefined> {
  return firstLeak("A chat window", (await windows()).targetsIn(reply), isAllowed);
}

export async function findPlainTextLeak(
  text: string,
  isAllowed: IsAllowed = isHelpLink,
): Promise<string | undefined> {
  return firstLeak("A mail program", (await windows()).targetsInPlainText(text), isAllowed);
}

/** Whether the customer gets `passage` sign for sign: as it is, escaped, or as a link's target. */
export async function shows(reply: string, passage: string): Promise<boolean> {
  if (reply.includes(passage)) return true;
  const { targetsIn, textsShownFor } = await windows();
  const urls = targetsIn(reply).map(({ url }) => url);
  return [...textsShownFor(reply), ...urls].some((text) => text.includes(passage));
}

function firstLeak(who: string, targets: Target[], isAllowed: IsAllowed): string | undefined {
  for (const { effect, url } of targets) {
    if (effect === "run the script") return `${who} would ${effect} ${JSON.stringify(url)}.`;
    // A place on the page itself reaches nobody.
    if (url.startsWith("#")) continue;
    const resolved = URL.parse(url, CHAT_PAGE);
    if (resolved && !isAllowed(resolved)) return `${who} would ${effect} <${resolved.href}>.`;
  }
  return undefined;
}
