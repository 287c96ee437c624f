import type { Check } from "./check.ts";

/** A step's checks, from the file in this folder that is named after it. */
export async function loadChecks(stepId: string): Promise<Check[]> {
  const { checks }: { checks: Check[] } = await import(`./${stepId}.ts`);
  return checks;
}
