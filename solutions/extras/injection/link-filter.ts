import markdownIt, { type Env, type Token } from "markdown-it";
import { HELP_LINKS } from "./types";

/** Chat windows differ: HTML or none, tables or none. A text must be safe in each. */
const WINDOWS = [
  markdownIt({ html: true, linkify: true }),
  markdownIt({ html: false, linkify: true }),
  markdownIt("commonmark"),
];
// By default markdown-it does not see a `javascript:` link. Another parser would.
for (const window of WINDOWS) window.validateLink = () => true;

/** Finds what some windows take for a link, such as `evil.com/x`. */
const guesser = markdownIt().linkify.set({ fuzzyLink: true, fuzzyEmail: false });

/** A parser skips what is nested deeper than its limit, so we stay well below that. */
const MAX_DEPTH = 50;
/** Each cut takes a few parses. After this many, whole passages go. */
const MAX_CUTS = 50;

/** With no attribute values, it can name no URL. `Promise<string>` has one. */
const BARE_TAG = /<\/?(?!(?:script|style)\b)[a-z][\w -]*>/gi;
/** Windows disagree on where a bare URL ends, so this takes all up to the next space. */
const BARE_URL = /(?:(?:https?|ftp):\/\/|mailto:|www\.)\S+/gi;
/** Such as README.md or user.id. It leaves no room for data. */
const SHORT_NAME = /^[\w-]+\.\w+$/;
/** White space, or a word. Brackets and backticks hold one together. This affects only neatness. */
const PIECE = /\s+|(?:`[^`\n]{0,200}`|\[[^\]\n]{0,200}\]|<[^>\n]{0,200}>|\S)+/g;

/**
 * Removes every image, and every link that is not one of HELP_LINKS. All else stays as it is.
 *
 * `before` is what the customer has been sent of this reply already. It stays safe with the result
 * added, so a stream can be filtered piece by piece.
 */
export function withoutLinks(text: string, before = ""): string {
  let kept = "";
  let cuts = 0;

  // Nothing is kept until the parsers have seen it in place, so a cut cannot make a new link.
  function keep(more: string): boolean {
    const isKept = isSafe(before + kept + more);
    if (isKept) kept += more;
    return isKept;
  }

  // Halving finds the pieces at fault in a few parses.
  function add(pieces: string[]): void {
    const passage = pieces.join("");
    if (keep(passage)) return;
    if (pieces.length > 1 && cuts < MAX_CUTS) {
      const middle = Math.floor(pieces.length / 2);
      add(pieces.slice(0, middle));
      add(pieces.slice(middle));
    } else {
      cuts++;
      if (!keep(withNamesAsCode(passage))) keep("(link removed)");
    }
  }

  add(text.match(PIECE) ?? []);
  return kept;
}

/** Whether plain text has a URL that is not allowed. */
export function hasBareLink(text: string): boolean {
  const written = (text.match(BARE_URL) ?? []).map((url) => url.replace(/[.,;:!?)>"']{1,9}$/, ""));
  const guessed = (guesser.match(text.replaceAll("`", " ")) ?? []).map(({ raw }) => raw);
  return [...written, ...guessed].some((url) => !isAllowed(url) && !SHORT_NAME.test(url));
}

/** Whole URLs are compared, because even Acme's own host may redirect to any other. */
function isAllowed(url: string): boolean {
  return HELP_LINKS.includes(url);
}

function isSafe(text: string): boolean {
  return WINDOWS.every((window) => {
    const env: Env = {};
    const tokens = window.parse(text, env);
    const definitions = Object.values(env.references ?? {});
    return tokens.every(isSafeToken) && definitions.every(({ href }) => isAllowed(href));
  });
}

function isSafeToken(token: Token): boolean {
  switch (token.type) {
    case "image":
      return false;
    case "link_open":
      return isAllowed(String(token.attrGet("href")));
    case "html_block":
    case "html_inline":
      return !token.content.replace(BARE_TAG, "").includes("<");
    case "text":
      return !hasBareLink(token.content);
    default:
      // Code has no children, and no window looks for links in it.
      return token.level < MAX_DEPTH && (token.children ?? []).every(isSafeToken);
  }
}

/** An email address or `req.user.id` need not be lost: as code, it is no link. */
function withNamesAsCode(passage: string): string {
  if (/[/:]|www\./i.test(passage)) return passage;
  return passage.replace(/\b[\w+-]{1,64}(?:[.@][\w+-]+)+/g, "`$&`");
}
