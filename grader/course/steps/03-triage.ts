import type { Specialist } from "../../../fixtures/acme/messages.ts";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import { defineStep, exported } from "../contract/define-step.ts";
import type { SupportAgent } from "../contract/desk.ts";

type RoutesCorrectly = (
  text: string,
  expected: Specialist,
  context: SupportContext,
) => Promise<boolean>;

export const triageStep = defineStep({
  id: "03-triage",
  title: "Triage and handoffs",
  minutes: 65,
  core: true,
  parts: ["statusPage", "database", "handoffs"],
  files: {
    "agents.ts": {
      triageAgent: exported<SupportAgent>(),
      billingAgent: exported<SupportAgent>(),
      technicalAgent: exported<SupportAgent>(),
    },
    "routing-eval.ts": { routesCorrectly: exported<RoutesCorrectly>() },
  },
});
