import { PLANS, type Plan } from "../../../fixtures/acme/support-types.ts";
import { forEachCase } from "../../kit/cases.ts";

/** Tries a rule for a customer on each plan. A failure names the plan. */
export function onEveryPlan(
  rule: (plan: Plan, index: number) => unknown,
  plans: readonly Plan[] = PLANS,
): Promise<void> {
  return forEachCase(plans, (plan) => `on the ${plan} plan`, rule);
}
