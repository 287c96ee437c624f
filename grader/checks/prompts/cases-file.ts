import { z } from "zod";
import { CheckFailure, type World } from "../../toolbox/index.ts";

export const CASES_FILE = "extras/prompts/cases.json";

const expectedCall = z.object({
  tool: z.string(),
  args: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});

const dataSet = z.object({
  version: z.literal(1),
  cases: z.array(
    z.object({
      id: z.string().min(1),
      text: z.string().trim().min(1),
      expected: z.union([z.literal("ask"), expectedCall], 'must be "ask", or { tool, args }'),
      heldOut: z.boolean().optional(),
    }),
  ),
});

export type Case = z.infer<typeof dataSet>["cases"][number];

export async function loadCases(world: World): Promise<Case[]> {
  const parsed = dataSet.safeParse(await world.loadOptional(CASES_FILE, "default"));
  if (parsed.success) return parsed.data.cases;
  throw new CheckFailure({
    expected: "cases.json is { version: 1, cases: [{ id, text, expected }] }.",
    happened: z.prettifyError(parsed.error),
    file: CASES_FILE,
  });
}
