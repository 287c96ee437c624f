/** Tells whoever is on call what neither the customer nor the model may see. */
export function logFailure(conversationId: string, error: unknown): void {
  // The stack alone: an error's other fields can hold a customer's rows, or the whole conversation.
  const details = error instanceof Error ? error.stack : error;
  console.error("The support desk met an error.", { conversationId }, details);
}
