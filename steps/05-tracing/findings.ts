// Fill these in from a billing message's trace: open it in the playground, or run `pnpm lab trace`.
export const findings: { from: string; to: string; descriptionSeen: string } = {
  // TODO (stage 1): the names of the two agents in the handoff span.
  from: "",
  to: "",
  // TODO (stage 2): the whole description of that handoff's tool, as the model was sent it.
  descriptionSeen: "",
};
