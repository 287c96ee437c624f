// The fields of a learner's schema, known by their place and type and never by their names.

import type { JsonSchema } from "../../fixtures/openai/model.ts";
import { type Field, fieldsOf, fillSchema } from "../../fixtures/schema/fill.ts";

export { type Field, fieldsOf };

/** By each field's `path`. */
export type FieldValues = Record<string, unknown>;

/** By each field's `path`, the values to try. The first is the likeliest. */
export type FieldChoices = Map<string, unknown[]>;

/** JSON that fits the schema. Each field takes its value in `fields`, or the first wish that it can hold. */
export function writeJson(
  schema: JsonSchema,
  fields: FieldValues,
  wishes: unknown[] | ((field: Field) => unknown[]),
): string {
  const value = fillSchema(schema, (field) =>
    [fields[field.path], ...(Array.isArray(wishes) ? wishes : wishes(field))].map(
      (wish) => field.options?.find((option) => isSameOption(option, wish)) ?? wish,
    ),
  );
  return JSON.stringify(value);
}

function isSameOption(option: unknown, wish: unknown): boolean {
  return typeof wish === "string" && String(option).toLowerCase() === wish.toLowerCase();
}

export function isFreeText({ type, options }: Field): boolean {
  return type === "string" && !options;
}

/** Every value of an enum or a boolean, and a number's high, low and middle. Free text has none. */
export function valuesOf(field: Field): unknown[] {
  if (field.options) return field.options;
  if (field.type === "boolean") return [false, true];
  if (field.type === "string") return [];
  // An unbounded number may be a share or a percentage.
  return field.maximum <= 100 ? [field.maximum, 0, field.maximum / 2] : [1, 0, 0.5, 100];
}

export function firstChoices(choices: FieldChoices): FieldValues {
  return Object.fromEntries([...choices].map(([path, values]) => [path, values[0]]));
}

/** Each way to choose, those with the fewest changes first. Fields that are added meanwhile join in. */
export function* variations(choices: FieldChoices, most: number): Generator<FieldValues> {
  const queue: FieldValues[] = [{}];
  const seen = new Set<string>();
  for (const changes of queue) {
    const key = JSON.stringify(Object.entries(changes).sort());
    if (seen.has(key)) continue;
    if (seen.add(key).size > most) return;
    yield { ...firstChoices(choices), ...changes };
    for (const [path, [, ...others]] of choices) {
      if (!(path in changes)) queue.push(...others.map((value) => ({ ...changes, [path]: value })));
    }
  }
}
