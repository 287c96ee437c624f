// The shape of a course file. Each message completes a sentence that starts with the field's name.
import { z } from "zod";

export const COURSE_VERSION = 1;
const MAX_AMOUNT = 1_000_000;

function fields<Shape extends z.ZodRawShape>(
  shape: Shape,
  otherwise: string,
): z.ZodObject<Shape, z.core.$strict> {
  const valid = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `has no field "${issue.keys[0]}". The fields are: ${valid}`
        : otherwise,
  });
}

/** A number, in quotes or not. */
function numeric<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.infer<Schema>> {
  const unquoted = (value: unknown): unknown =>
    typeof value === "string" && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value;
  return z.preprocess(unquoted, schema);
}

const amount = numeric(
  z.number(`must be a number from 0 to ${MAX_AMOUNT}, such as 10 or 2.5`).min(0).max(MAX_AMOUNT),
);
const flag = z.boolean("must be true or false").default(false);

const step = z.preprocess(
  (value) => (typeof value === "object" && value !== null ? value : { points: value }),
  fields(
    {
      points: amount,
      checks: z.record(z.string(), amount, "must give weights by check id").default({}),
    },
    "must be a number of points, or have `points` and `checks`",
  ),
);

export const courseSchema = fields(
  {
    version: numeric(z.literal(COURSE_VERSION, `must be ${COURSE_VERSION}`)),
    title: z.union([z.string(), z.number().transform(String)], "must be text").nullish(),
    steps: z.record(z.string(), step, "must give points by step, such as `1-4: 10`").optional(),
    strict: flag,
    isolated: flag,
    seed: numeric(
      z.int("must be a whole number, 0 or more, of at most 15 digits").min(0),
    ).optional(),
  },
  `must be YAML or JSON with fields, such as \`version: ${COURSE_VERSION}\``,
);

export type CourseFields = z.infer<typeof courseSchema>;
