import { messageOf } from "../../../errors.ts";

/** A local server's key may be a word such as "ollama", which is no secret and occurs in replies. */
const SECRET = /^(sk-.{4,}|.{16,}|(?=.*\d)(?=.*[a-z]).{8,})$/i;
const LOOK_UP_LIMIT_MS = 10_000;

interface Credentials {
  apiKey?: string;
  /** Which of the key's projects pays. A vector store is found only from the one that made it. */
  organization?: string;
  project?: string;
}

/** The address of an API, and what every request to it carries. */
export class Endpoint {
  /** It has no query, and no slash at its end. */
  readonly url: string;
  readonly host: string;
  readonly isLoopback: boolean;
  readonly isAzure: boolean;
  readonly query: Record<string, string>;
  readonly headers: Record<string, string>;

  constructor(
    base: URL,
    private readonly credentials: Credentials = {},
  ) {
    const { apiKey, organization, project } = credentials;
    this.url = base.origin + base.pathname.replace(/\/+$/, "");
    this.host = base.host;
    this.isLoopback = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(base.hostname);
    this.query = Object.fromEntries(base.searchParams);
    this.isAzure = base.pathname.startsWith("/openai/") || "api-version" in this.query;
    this.headers = {
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
      ...(apiKey && this.isAzure && { "api-key": apiKey }),
      ...(organization && { "openai-organization": organization }),
      ...(project && { "openai-project": project }),
    };
  }

  /** As the `openai` client takes it. */
  get account(): Credentials & { baseURL: string } {
    return { baseURL: `${this.url}/`, ...this.credentials };
  }

  /** Empty if the key is no secret. */
  get secret(): string {
    const { apiKey = "" } = this.credentials;
    return SECRET.test(apiKey) ? apiKey : "";
  }

  fetch(path: string, init: RequestInit = {}): Promise<Response> {
    const url = new URL(`${this.url}/${path}`);
    for (const [name, value] of Object.entries(this.query)) url.searchParams.set(name, value);
    const headers = { ...Object.fromEntries(new Headers(init.headers)), ...this.headers };
    // On a redirect to another host, fetch drops `authorization` but would send `api-key` along.
    const redirect = "api-key" in headers ? "error" : "follow";
    return fetch(url, { ...init, headers, redirect });
  }

  /** A quick GET. The body is undefined unless it is JSON. */
  async lookUp(
    path: string,
    limitMs = LOOK_UP_LIMIT_MS,
  ): Promise<{ status: number; body: unknown }> {
    const response = await this.fetch(path, { signal: AbortSignal.timeout(limitMs) });
    return { status: response.status, body: await response.json().catch(() => undefined) };
  }

  withoutKey(text: string): string {
    return this.secret ? text.replaceAll(this.secret, "[your key]") : text;
  }

  /** Why a fetch failed. Its own message is only "fetch failed". */
  reasonOf(error: unknown): string {
    const cause = Object(error).cause as NodeJS.ErrnoException | undefined;
    if (/UND_ERR_(HEADERS|BODY)_TIMEOUT/.test(cause?.code ?? "")) {
      return "it sent nothing for five minutes";
    }
    return this.withoutKey(cause?.message || cause?.code || messageOf(error));
  }
}
