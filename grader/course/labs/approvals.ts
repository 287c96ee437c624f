import type {
  Decision,
  Message,
  Outcome,
  Services,
} from "../../../solutions/extras/approvals/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export type * from "../../../solutions/extras/approvals/types.ts";

export type Decide = (
  approvalId: string,
  decision: Decision,
  services: Services,
) => Promise<Outcome>;

export const approvalsLab = defineStep({
  id: "approvals",
  title: "Approvals",
  minutes: 135,
  goal: "Put it in front of customers",
  after: 2,
  talks: true,
  parts: ["database"],
  files: {
    "approvals.ts": {
      start: exported<(message: Message, services: Services) => Promise<Outcome>>(),
      decide: exported<Decide>(),
    },
  },
});
