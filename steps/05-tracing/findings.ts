// Fill these in from the billing conversation that `pnpm lab trace` shows.
export const findings: { from: string; to: string; descriptionSeen: string } = {
  // TODO (stage 1): the names of the two agents in the handoff span.
  from: "",
  to: "",
  // TODO (stage 2): the whole description of that handoff's tool, as the model was sent it.
  descriptionSeen: "",
};
