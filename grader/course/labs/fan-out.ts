import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import type { Review as FixedReview } from "../../../solutions/extras/fan-out/review.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export interface Review extends FixedReview {
  /** Only an orchestrated review has one. */
  lastAgent?: string;
}

export const fanOutLab = defineStep({
  id: "fan-out",
  title: "Fan-out",
  minutes: 85,
  goal: "Let it do more",
  after: 3,
  talks: true,
  parts: ["statusPage", "database"],
  files: {
    "orchestrated.ts": {
      reviewAccount: exported<(text: string, context: SupportContext) => Promise<Review>>(),
    },
    "fixed.ts": { reviewFixedSubjects: exported<(context: SupportContext) => Promise<Review>>() },
  },
});
