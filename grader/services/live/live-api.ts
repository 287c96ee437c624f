import { plural } from "../../../fixtures/text.ts";
import { messageOf, UsageError } from "../../errors.ts";
import type { JobSetup, PlainRequest, PlainResponse } from "../../protocol/jobs.ts";
import { indent, paint } from "../../report/text.ts";

const DEFAULT_BASE_URL = "https://api.openai.com/v1";
const TRACES_PATH = "traces/ingest";
/** The others describe the child's own connection, or hold its dummy key. */
const HEADERS_SENT = /^(accept|content-type|openai-beta|user-agent)$/;
const HEADERS_RETURNED = /^(content-type|retry-after(-ms)?|x-should-retry|x-request-id|openai-.*)$/;
/** A local server's key may be a word such as "ollama", which is no secret and occurs in replies. */
const SHORTEST_SECRET = 16;

export interface LiveFlags {
  live?: boolean;
  maxRequests?: number;
  exportTraces?: boolean;
}

/** The API that `--live` talks to. The key stays in this process: a learner's code has a dummy. */
export class LiveApi {
  readonly setup: NonNullable<JobSetup["live"]>;
  readonly childEnvironment: NodeJS.ProcessEnv;
  /** Whether a request has been refused because of the cap. */
  isSpent = false;
  #sent = 0;
  readonly #baseUrl: URL;
  readonly #apiKey: string;
  readonly #maxRequests: number;
  /** Which of the key's projects pays. A vector store is found only from the one that made it. */
  readonly #billedTo = {
    organization: readId("OPENAI_ORG_ID"),
    project: readId("OPENAI_PROJECT_ID"),
  };

  /** Undefined without `--live`. */
  static from(flags: LiveFlags, defaultMaxRequests: number): LiveApi | undefined {
    if (flags.live) return new LiveApi(flags, defaultMaxRequests);
    if (flags.maxRequests === undefined && !flags.exportTraces) return undefined;
    throw new UsageError("--max-requests and --export-traces need --live.");
  }

  private constructor(flags: LiveFlags, defaultMaxRequests: number) {
    this.#apiKey = readApiKey();
    this.#baseUrl = readBaseUrl();
    this.#maxRequests = flags.maxRequests ?? defaultMaxRequests;
    this.setup = { exportsTraces: flags.exportTraces ?? false };
    this.childEnvironment = { OPENAI_MODEL: process.env.OPENAI_MODEL?.trim() || undefined };
    // The SDK's own variable, so that agents which name no model get this one too.
    this.childEnvironment.OPENAI_DEFAULT_MODEL = this.childEnvironment.OPENAI_MODEL;
  }

  /** Said before the first request. */
  announce(): void {
    const model = this.childEnvironment.OPENAI_MODEL ?? "the SDK's default (set OPENAI_MODEL)";
    const lines = [
      `API: ${this.#baseUrl.href.slice(0, -1)}`,
      `Model: ${model}`,
      `Cap: ${plural(this.#maxRequests, "request")} (--max-requests)`,
      `Traces: ${this.setup.exportsTraces ? "exported to that API" : "kept on this machine"}`,
    ];
    const warning = paint.yellow("Live: this spends money on your OPENAI_API_KEY.");
    console.error(`${warning}\n${indent(2, lines.join("\n"))}\n`);
  }

  get stopMessage(): string {
    return `Stopped at the cap of ${plural(this.#maxRequests, "live request")}. To allow more: --max-requests N`;
  }

  /** Makes sure that this account has the product docs, for step 7's file search. */
  async provideDocs(signal: AbortSignal): Promise<void> {
    const { docsStoreFor } = await import("./docs-store.ts");
    try {
      const account = { baseURL: this.#baseUrl.href, apiKey: this.#apiKey, ...this.#billedTo };
      this.setup.docsStoreId = await docsStoreFor(account, signal);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      throw new UsageError(
        `The product docs could not be put in a vector store at ${this.#baseUrl.host}: ` +
          `${this.#withoutKey(messageOf(error))}\nSteps up to 6 need none: add --step 6.`,
      );
    }
  }

  /** Never rejects: whatever stops a request comes back as an API error. */
  async send(
    { method, path, headers, body }: PlainRequest,
    signal: AbortSignal,
  ): Promise<PlainResponse> {
    if (path === TRACES_PATH) {
      if (!this.setup.exportsTraces) return { status: 204, headers: [], body: null };
    } else if (++this.#sent > this.#maxRequests) {
      this.isSpent = true;
      return refusal(429, this.stopMessage);
    }
    try {
      const response = await fetch(this.#baseUrl.href + path, {
        method,
        headers: [
          ...headers.filter(([name]) => HEADERS_SENT.test(name)),
          ...Object.entries(this.#billedTo).flatMap(([name, id]): [string, string][] =>
            id ? [[`openai-${name}`, id]] : [],
          ),
          ["authorization", `Bearer ${this.#apiKey}`],
        ],
        body,
        signal,
      });
      return await this.#plain(response);
    } catch (error) {
      const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
      const why = this.#withoutKey(cause?.message || cause?.code || messageOf(error));
      return refusal(502, `${this.#baseUrl.host} could not be reached: ${why}`);
    }
  }

  async #plain(response: Response): Promise<PlainResponse> {
    const { status, ok } = response;
    const headers = [...response.headers].filter(([name]) => HEADERS_RETURNED.test(name));
    if (!response.body) return { status, headers, body: null };
    // Some servers quote the key in their errors.
    const body = ok
      ? await response.arrayBuffer()
      : bytesOf(this.#withoutKey(await response.text()));
    return { status, headers, body };
  }

  #withoutKey(text: string): string {
    return this.#apiKey.length < SHORTEST_SECRET
      ? text
      : text.replaceAll(this.#apiKey, "[your key]");
  }
}

function readApiKey(): string {
  const key = process.env.OPENAI_API_KEY?.trim();
  if (!key) {
    throw new UsageError(
      "--live needs OPENAI_API_KEY, set in your shell. Without --live, no key is needed.",
    );
  }
  if (/^[!-~]+$/.test(key)) return key;
  throw new UsageError(
    "OPENAI_API_KEY holds a space, or a character that no key has. Copy it again.",
  );
}

function readId(variable: string): string | undefined {
  const id = process.env[variable]?.trim() || undefined;
  if (id === undefined || /^[!-~]+$/.test(id)) return id;
  throw new UsageError(`${variable} holds a space, or a character that no id has. Copy it again.`);
}

function readBaseUrl(): URL {
  const given = (process.env.OPENAI_BASE_URL?.trim() || DEFAULT_BASE_URL).replace(/\/*$/, "/");
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url;
  throw new UsageError(
    "OPENAI_BASE_URL must be a URL like http://127.0.0.1:8787/v1, with no password or query in it.",
  );
}

export function refusal(status: number, message: string): PlainResponse {
  return {
    status,
    headers: [
      ["content-type", "application/json"],
      ["x-should-retry", "false"],
    ],
    body: bytesOf(JSON.stringify({ error: { message } })),
  };
}

function bytesOf(text: string): ArrayBuffer {
  return new TextEncoder().encode(text).buffer;
}
