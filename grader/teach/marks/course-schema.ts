// The shape of a course file. Each message completes a sentence that starts with the field's name.
import { z } from "zod";

const MAX_AMOUNT = 1_000_000;

export function fields<Shape extends z.ZodRawShape>(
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

export const amount = numeric(
  z.number(`must be a number from 0 to ${MAX_AMOUNT}, such as 10 or 2.5`).min(0).max(MAX_AMOUNT),
);
export const flag = z.boolean("must be true or false");
export const text = z.union([z.string(), z.number().transform(String)], "must be text");
export const version = numeric(z.literal(1, "must be 1"));

const DUE = "must be a date and time on the platform's clock, such as 2026-10-14 23:59";
/** Work is on time to the end of the day, or of the minute, that is named. */
const due = z
  .string(DUE)
  .regex(/^\d{4}-\d\d-\d\d([ T]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?)?$/, DUE)
  .refine((given) => z.iso.date().safeParse(given.slice(0, 10)).success, DUE)
  .transform((given) => given.replace("T", " ") + "0000-00-00 23:59:59".slice(given.length));

/** Without its sign, 0.5 could be a half or half a percent, and 1 all or a hundredth. */
const percentage = z
  .unknown()
  .refine((value) => value === true || !(Number(value) > 0 && Number(value) <= 1), {
    error: ({ input }) =>
      `could mean ${input}% or ${Math.round(Number(input) * 1e4) / 100}%. Write it with a % sign`,
  })
  .transform((value): unknown => (typeof value === "string" ? value.replace(/ ?%$/, "") : value))
  .pipe(numeric(z.number("must be a percentage from 0 to 100, such as 10%").min(0).max(100)));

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
    version,
    title: text.nullish(),
    labs: z
      .array(z.string("must be a folder"), "must list folders, such as `- order-tracking`")
      .default([]),
    steps: z.record(z.string(), step, "must give points by step, such as `1-4: 10`").optional(),
    strict: flag.default(false),
    isolated: flag.default(false),
    standIns: flag.optional(),
    drills: z
      .union(
        [flag, text.transform((one) => [one]), z.array(text)],
        "must be true, false or steps, such as 1-3",
      )
      .optional(),
    seed: numeric(
      z.int("must be a whole number, 0 or more, of at most 15 digits").min(0),
    ).optional(),
    due: due.optional(),
    latePenalty: percentage.optional(),
    visibility: z
      .enum(
        ["visible", "after_due_date", "after_published"],
        "must be visible, after_due_date or after_published",
      )
      .optional(),
  },
  "must be YAML or JSON with fields, such as `version: 1`",
);

export type CourseFields = z.infer<typeof courseSchema>;
