// Fill these in from the billing conversation that `pnpm lab trace` shows.
export const findings: { from: string; to: string; descriptionSeen: string } = {
  from: "Triage",
  to: "Billing",
  descriptionSeen:
    "Handoff to the Billing agent to handle the request. Invoices, charges, payments, refunds and subscription plans.",
};
