import { hang, indent, paint } from "../../report/text.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { isHandoffTool } from "../trace/labels.ts";
import { type Place, PREFIX_NOTE, splitSdkText } from "../trace/sdk-text.ts";
import type { Call } from "../trace/turns.ts";

const MARGIN = 6;

/** Prints what no span holds: instructions and tools. Each is printed once, and whole. */
export class PromptPrinter {
  readonly #shown = new Set<string>();

  newIn(calls: Call[]): string[] {
    return calls.flatMap((call) => this.#render(call));
  }

  #render(call: Call): string[] {
    const { number, agent = "the model", instructions, tools, outputSchema, vectorStoreIds } = call;
    const sections = [
      this.#isNew([agent, instructions]) &&
        section("instructions", this.#instructions(instructions)),
      ...tools.map((tool) => this.#isNew([agent, tool]) && renderTool(tool)),
      vectorStoreIds.length > 0 &&
        this.#isNew([agent, vectorStoreIds]) &&
        section("hosted tool file_search", plainText(vectorStoreIds.join(", "))),
      outputSchema &&
        this.#isNew([agent, outputSchema]) &&
        section(`output type ${signatureOf(outputSchema)}`, ""),
    ].filter(Boolean);
    if (sections.length === 0) return [];
    const state = this.#isNew([agent]) ? "was sent" : "was sent that is new,";
    const heading = `What ${plainText(agent)} ${state} in call ${number}`;
    return [[paint.bold(indent(2, heading)), ...sections].join("\n")];
  }

  #instructions(text: string): string {
    const parts = splitSdkText(text, "instructions").map((part) => {
      if (!part.sdkNote) return plainText(part.text);
      return paint.cyan(this.#isNew(part.text) ? part.text : `[${PREFIX_NOTE}, as above]`);
    });
    return parts.join("") || "(none)";
  }

  #isNew(value: unknown): boolean {
    const key = JSON.stringify(value);
    return !this.#shown.has(key) && Boolean(this.#shown.add(key));
  }
}

/** A description has lines to itself, with nothing beside it, so that it can be copied. */
function renderTool(tool: Call["tools"][number]): string {
  const kind = isHandoffTool(tool) ? "handoff" : "tool";
  const heading = `${kind} ${marked(tool.name, "name")} ${signatureOf(tool.parameters)}`;
  return section(heading, marked(tool.description, "description") || "(no description)");
}

function section(heading: string, body: string): string {
  const [kind = "", ...rest] = heading.split(" ");
  const title = hang("    ", [paint.dim(kind), ...rest].join(" "));
  return body ? `${title}\n${indent(MARGIN, body)}` : title;
}

function signatureOf(schema: Record<string, unknown>): string {
  return plainText(`(${Object.keys(schema.properties ?? {}).join(", ")})`);
}

function marked(text: string, place: Place): string {
  return splitSdkText(plainText(text), place)
    .map((part) => (part.sdkNote ? paint.cyan(part.text) : part.text))
    .join("");
}
