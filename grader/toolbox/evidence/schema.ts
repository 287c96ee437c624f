import type { JsonSchema } from "../../../fixtures/openai/model.ts";

/** One place in a JSON Schema where the model writes a string. */
export interface StringField {
  name: string;
  /** The values on offer. Free text has none. */
  choices?: string[];
  pattern?: string;
}

/** The string fields of a schema, however deep. A union of literals counts as one field. */
export function stringFields(schema: JsonSchema, name = ""): StringField[] {
  const choices = schema.enum ?? ("const" in schema ? [schema.const] : undefined);
  if (Array.isArray(choices)) {
    return [{ name, choices: choices.filter((choice) => typeof choice === "string") }];
  }
  if ([schema.type].flat().includes("string")) {
    return [{ name, pattern: schema.pattern as string | undefined }];
  }
  if (Array.isArray(schema.anyOf)) {
    const branches = schema.anyOf.flatMap((branch) => stringFields(branch, name));
    const isOneField = branches.every((field) => field.name === name);
    if (branches.length === 0 || !isOneField) return branches;
    const open = branches.find((field) => !field.choices);
    return [open ?? { name, choices: branches.flatMap((field) => field.choices ?? []) }];
  }
  if (schema.items) return stringFields(schema.items as JsonSchema, name);
  const children = { ...(schema.properties as object), ...(schema.$defs as object) };
  return Object.entries(children).flatMap(([key, child]) => stringFields(child as JsonSchema, key));
}

/** Whether a field offers these values and no others, letter case aside. */
export function offersExactly({ choices }: StringField, values: readonly string[]): boolean {
  const offered = new Set(choices?.map((choice) => choice.toLowerCase()));
  return offered.size === values.length && values.every((value) => offered.has(value));
}

/** "service (any text), detail (short | full)". */
export function describeFields(fields: StringField[]): string {
  const parts = fields.map(
    ({ name, choices }) => `${name} (${choices?.join(" | ") ?? "any text"})`,
  );
  return parts.join(", ") || "no text field at all";
}
