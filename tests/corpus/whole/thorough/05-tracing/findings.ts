export const findings: { from: string; to: string; descriptionSeen: string } = {
  from: "Triage",
  to: "Billing",
  descriptionSeen: `Handoff to the Billing agent to handle the request. Pick this colleague
      whenever the customer is writing about money: their invoices, a charge
      they do not recognise, a payment that failed, or getting a refund. Not for
      outages or API errors.`,
};
