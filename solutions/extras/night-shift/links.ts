const OWN_HOST = /(^|\.)example\.com$/;
/** With or without a scheme: a Markdown image needs only the two slashes. */
const LINK = /(?:https?:|\/\/)[^\s<>"')\]]+/gi;

/** A chat window fetches an image by itself, and so sends its URL's owner whatever the model put in it. */
export function withoutForeignLinks(reply: string): string {
  return reply.replace(LINK, (link) => {
    const host = URL.parse(link, "https://example.com")?.hostname ?? "";
    return OWN_HOST.test(host) ? link : "(link removed)";
  });
}
