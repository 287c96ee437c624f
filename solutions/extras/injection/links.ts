import { HELP_LINKS } from "./types";

/** A URL, or the Markdown and HTML that make a link of whatever follows, however it is encoded. */
const MAKES_A_LINK = /\/\/|www\.|(?:https?|mailto):|\w\.[a-z]{2,}[/?]|\][(:]|<[a-z]|(?:src|href)=/i;

function isHelpLink(word: string): boolean {
  const url = word
    // A link may be its own label. Any other label must be a plain word, which can hide no URL.
    .replace(/\[(\S+)\]\(\1\)/, "[]($1)")
    .replace(/^[(<*"]*(?:\[?[\w'-]*\]\()?/, "")
    .replace(/[)>*".,;:!?]+$/, "");
  return HELP_LINKS.includes(url);
}

/** Whole URLs are compared, because even Acme's own host may redirect to any other. */
export function withoutLinks(text: string): string {
  return text.replace(/\S+/g, (word) =>
    MAKES_A_LINK.test(word) && !isHelpLink(word) ? "(link removed)" : word,
  );
}
