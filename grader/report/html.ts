const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** Markup that is ready for a page. Make one by hand only from text that the workbook wrote. */
export class Html {
  constructor(private readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

/** `false` and `undefined` leave nothing, so that a part can be written `condition && html`…``. */
export type HtmlValue = Html | string | number | false | null | undefined | HtmlValue[];

/**
 * A template in which every value stays text, between tags or in a quoted attribute.
 *
 * @example
 * html`<ul>${names.map((name) => html`<li title="${name}">${name}</li>`)}</ul>`
 */
export function html(parts: TemplateStringsArray, ...values: HtmlValue[]): Html {
  return new Html(parts.map((part, index) => part + markupOf(values[index])).join(""));
}

function markupOf(value: HtmlValue): string {
  if (value instanceof Html) return value.toString();
  if (Array.isArray(value)) return value.map(markupOf).join("");
  if (value === false || value == null) return "";
  return String(value).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}
