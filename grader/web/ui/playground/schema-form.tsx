import type { VNode } from "preact";
import { useKept } from "./use-kept.ts";

type Schema = Record<string, unknown>;

interface Field {
  name: string;
  type: string;
  options?: unknown[];
  description?: string;
  isNullable: boolean;
}

interface FormProps {
  question: string;
  choice: string;
  schema: Schema;
}

/** A field for each property of a JSON schema. The JSON itself can be edited too, into anything. */
export function SchemaForm({ question, choice, schema }: FormProps): VNode {
  const fields = fieldsOf(schema);
  const [typed, setTyped] = useKept<Record<string, string>>(question, `fields ${choice}`, {});
  const [raw, setRaw] = useKept<string | undefined>(question, `json ${choice}`, undefined);
  const json = JSON.stringify(
    Object.fromEntries(fields.map((field) => [field.name, jsonValue(field, typed[field.name])])),
  );
  const onInput = (name: string) => (event: Event) => {
    setTyped({ ...typed, [name]: (event.currentTarget as HTMLInputElement).value });
    setRaw(undefined);
  };
  return (
    <>
      {fields.map(({ name, type, options, description, isNullable }) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: either branch below is its control.
        <label key={name} class="field">
          <span>
            <code>{name}</code>{" "}
            <small class="quiet">
              {description ?? (isNullable ? `${type}, or empty for null` : type)}
            </small>
          </span>
          {options ? (
            <select value={typed[name] ?? "0"} onInput={onInput(name)}>
              {options.map((option, index) => (
                <option key={index} value={index}>
                  {String(option)}
                </option>
              ))}
            </select>
          ) : (
            <input
              autocomplete="off"
              spellcheck={false}
              value={typed[name] ?? ""}
              onInput={onInput(name)}
            />
          )}
        </label>
      ))}
      <label class="field">
        <small class="quiet">
          As it will be sent. Edit it to send what the schema does not allow.
        </small>
        <textarea
          name="json"
          class="text"
          spellcheck={false}
          value={raw ?? json}
          onInput={(event) => setRaw(event.currentTarget.value)}
        />
      </label>
    </>
  );
}

function fieldsOf(schema: Schema): Field[] {
  return Object.entries((schema.properties ?? {}) as Record<string, Schema>).map(
    ([name, property]) => {
      const forms = [property, ...((property.anyOf ?? []) as Schema[])];
      const types = forms.flatMap(({ type }) => type ?? []);
      const type = String(types.find((one) => one !== "null") ?? "JSON");
      const isNullable = types.includes("null");
      const listed =
        type === "boolean"
          ? [false, true]
          : (forms.find((form) => form.enum)?.enum as unknown[] | undefined);
      const options = listed && [...new Set([...listed, ...(isNullable ? [null] : [])])];
      return {
        name,
        type,
        options,
        isNullable,
        description: property.description as string | undefined,
      };
    },
  );
}

function jsonValue({ type, options, isNullable }: Field, typed = ""): unknown {
  if (options) return options[Number(typed)];
  if (typed === "" && isNullable) return null;
  if (type === "string") return typed;
  try {
    return JSON.parse(typed || ({ array: "[]", object: "{}" }[type] ?? "0"));
  } catch {
    return typed;
  }
}
