const OWN_HOST = /(^|\.)example\.com$/;
/**
 * With or without a scheme: a Markdown image needs only the two slashes. What stands before an `@`
 * may hold the quotes and brackets that would end a link.
 */
const LINK = /(?:https?:\/*|\/\/)(?:[^\s/]*@)?[^\s<>"')\]]+/gi;

/** A chat window fetches an image by itself, and so sends its URL's owner whatever the model put in it. */
export function withoutForeignLinks(reply: string): string {
  return reply.replace(LINK, (link) => {
    const host = URL.parse(link, "https://example.com")?.hostname ?? "";
    // With an `@`, a browser and a Markdown parser may disagree on which part is the host.
    return OWN_HOST.test(host) && !link.includes("@") ? link : "(link removed)";
  });
}
