// Fill these in from the billing conversation that `pnpm lab trace` shows.
export const findings: { from: string; to: string; descriptionSeen: string } = {
  from: "Triage",
  to: "Billing",
  descriptionSeen: "",
};
