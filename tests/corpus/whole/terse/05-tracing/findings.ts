export const findings = {
  from: "Triage",
  to: "Billing",
  descriptionSeen: `Handoff to the Billing agent
  to handle the request. Dosh.`,
};
