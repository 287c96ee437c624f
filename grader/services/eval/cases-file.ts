import { z } from "zod";
import { SPECIALISTS } from "../../../fixtures/acme/messages.ts";
import { readDataFile } from "../../../fixtures/openai/data-file.ts";
import { asUsageError } from "../../data-files.ts";
import { UsageError } from "../../errors.ts";

const MAX_CASES = 1_000;
const VERSION = 1;

/** Who should answer. */
export const routeSchema = z.enum([...SPECIALISTS, "blocked"]);

/** What a lab's scorers are given: the call to make, or that the customer should be asked. */
export const actionSchema = z.union([
  z.literal("ask"),
  z.object({
    tool: z.string().min(1),
    args: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  }),
]);

export const caseSchema = z.object({
  id: z.string().min(1).optional(),
  text: z.string().regex(/\S/, "must not be empty"),
  expected: z.union([routeSchema, actionSchema]),
  /** It is scored, and its runs are not shown, so that nobody tunes a prompt to it. */
  heldOut: z.boolean().optional(),
});

export type Case = z.infer<typeof caseSchema>;

/** A data set, as JSON or YAML. */
export function readCases(
  path: string,
  expected: typeof routeSchema | typeof actionSchema,
): Case[] {
  const oneCase = caseSchema.extend({ id: z.string().min(1), expected });
  const schema = z.object({
    version: z.literal(VERSION),
    cases: z.array(oneCase).min(1).max(MAX_CASES),
  });
  const { cases } = asUsageError(() =>
    readDataFile(path, { noun: "data set", version: VERSION, schema }),
  );
  const repeated = cases.find(({ id }, at) => cases.findIndex((other) => other.id === id) < at);
  if (repeated) throw new UsageError(`${path}: two cases have the id "${repeated.id}".`);
  return cases;
}
