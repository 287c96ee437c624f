import type { Check } from "../kit/check.ts";

/** A step's checks, from the folder that is named after it. */
export async function loadChecks(stepId: string): Promise<Check[]> {
  const { checks }: { checks: Check[] } = await import(`../checks/${stepId}/index.ts`);
  return checks;
}
