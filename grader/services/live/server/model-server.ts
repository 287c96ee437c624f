import { z } from "zod";
import { UsageError } from "../../../errors.ts";
import { plainText } from "../../../runner/processes/output-log.ts";
import type { Endpoint } from "./endpoint.ts";

const MODELS_SHOWN = 12;
/** LM Studio always lists one of these, and it cannot chat. */
const NO_CHAT_MODEL = /embed|rerank/i;

export const TOOLS_DROPPED =
  "This model's chat template has no place for tools, so the server does not show them to it. " +
  "It cannot call a tool or hand off. Choose a model that supports tools.";

export interface ModelServer {
  endpoint: Endpoint;
  /** The model of every agent that names none. Only OpenAI's whole API may go without. */
  model?: string;
  /** Chosen with `--local`. */
  isLocal: boolean;
  /** Its requests are translated to Chat Completions. */
  isChatOnly: boolean;
  /** All that a local server has. */
  models?: string[];
  /** The server says that it leaves tools out of this model's prompt. */
  dropsTools?: boolean;
}

const listSchema = z.object({
  // Ollama gives null when it has no model.
  data: z.array(z.object({ id: z.string(), owned_by: z.unknown().optional() })).nullable(),
});

export interface ModelList {
  names: string[];
  isLlamaCpp: boolean;
}

/** Undefined if the body is no reply to `GET /models`. */
export function modelListIn(body: unknown): ModelList | undefined {
  const list = listSchema.safeParse(body).data;
  const models = list?.data ?? [];
  return (
    list && {
      names: models.map(({ id }) => id),
      isLlamaCpp: models.some(({ owned_by }) => owned_by === "llamacpp"),
    }
  );
}

export function wantedModel(): string | undefined {
  return process.env.OPENAI_MODEL?.trim() || undefined;
}

/** The listed name that a given one means. Ollama adds ":latest" to a name with no tag. */
export function listedAs(name: string, names: string[]): string | undefined {
  const forms = [name, `${name}:latest`].map((form) => form.toLowerCase());
  return names.includes(name) ? name : names.find((one) => forms.includes(one.toLowerCase()));
}

export function chatModelsIn(names: string[]): string[] {
  return names.filter((name) => !NO_CHAT_MODEL.test(name));
}

/** The one that OPENAI_MODEL names, or the only one. */
export function chooseModel({ url }: Endpoint, names: string[]): string {
  const wanted = wantedModel();
  const usable = chatModelsIn(names);
  const only = usable.length === 1 ? usable[0] : undefined;
  const chosen = wanted ? listedAs(wanted, names) : only;
  if (chosen) return chosen;
  const more = usable.length - MODELS_SHOWN;
  const lines = [
    wanted
      ? `OPENAI_MODEL is "${wanted}", which the server at ${url} does not have. Set it to one of these:`
      : `The server at ${url} has ${usable.length} models. Set OPENAI_MODEL to one of them:`,
    ...usable.slice(0, MODELS_SHOWN).map((name) => `  OPENAI_MODEL=${name}`),
    ...(more > 0 ? [`  and ${more} more`] : []),
  ];
  throw new UsageError(plainText(lines.join("\n")));
}

/** llama.cpp takes tools for any model, and drops them in silence if the template has none. */
export async function dropsTools(endpoint: Endpoint, list?: ModelList): Promise<boolean> {
  if (!list?.isLlamaCpp) return false;
  const props = await endpoint.lookUp("../props").catch(() => undefined);
  const can = Object(Object(props?.body).chat_template_caps);
  return can.supports_tools === false && can.supports_tool_calls === false;
}

export function describeServer({ endpoint, model, isChatOnly, dropsTools }: ModelServer): string[] {
  return [
    `API: ${endpoint.url}${isChatOnly ? " (Chat Completions)" : ""}`,
    `Model: ${plainText(model ?? "the SDK's default (set OPENAI_MODEL)")}`,
    ...(dropsTools ? ["Tools: none, since this model's chat template has no place for them"] : []),
  ];
}
