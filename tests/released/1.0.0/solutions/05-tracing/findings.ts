/** Read from the billing conversation that `pnpm lab trace` shows. */
export const findings: { from: string; to: string; descriptionSeen: string } = {
  from: "Triage",
  to: "Billing",
  // The SDK wrote the first sentence. Only the second is step 3's handoffDescription.
  descriptionSeen:
    "Handoff to the Billing agent to handle the request. " +
    "Invoices, charges, payments, refunds and subscription plans.",
};
