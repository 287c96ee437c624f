import { resolve } from "node:path";
import { z } from "zod";
import { SPECIALISTS } from "../../../fixtures/acme/messages.ts";
import { readDataFile } from "../../../fixtures/openai/data-file.ts";
import { asUsageError } from "../../data-files.ts";
import { UsageError } from "../../errors.ts";
import { callerDir } from "../../paths.ts";

const MAX_CASES = 1_000;
const VERSION = 1;

const caseSchema = z.object({
  id: z.string().min(1),
  text: z.string().regex(/\S/, "must not be empty"),
  expected: z.enum([...SPECIALISTS, "blocked"]),
});

const schema = z.object({
  version: z.literal(VERSION),
  cases: z.array(caseSchema).min(1).max(MAX_CASES),
});

export type EvalCase = z.infer<typeof caseSchema>;

/** A data set, as JSON or YAML. */
export function readCases(file: string): EvalCase[] {
  const path = resolve(callerDir(), file);
  const { cases } = asUsageError(() =>
    readDataFile(path, { noun: "data set", version: VERSION, schema }),
  );
  const repeated = cases.find(({ id }, at) => cases.findIndex((other) => other.id === id) < at);
  if (repeated) throw new UsageError(`${path}: two cases have the id "${repeated.id}".`);
  return cases;
}
