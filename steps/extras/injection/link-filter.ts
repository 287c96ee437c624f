/**
 * Removes every image, and every link that is not one of HELP_LINKS. All else stays as it is.
 *
 * `before` is what the customer has been sent of this reply already. It must stay safe with the
 * result added. Return only the new part.
 */
export function withoutLinks(text: string, before = ""): string {
  // TODO (stage 3): ask a Markdown parser what `before + text` would show.
  throw new Error("TODO: write withoutLinks");
}
