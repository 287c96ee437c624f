import { readProductDocs } from "../../../fixtures/acme/product-docs.ts";
import { FakeOpenAI, OPENAI_BASE_URL } from "../../../fixtures/openai/api/fake-openai.ts";
import { SERVER_FAULT } from "../../../fixtures/openai/faults.ts";
import { plural } from "../../../fixtures/text.ts";
import { messageOf, UsageError } from "../../errors.ts";
import type { JobSetup, PlainRequest } from "../../protocol/jobs.ts";
import { indent, paint } from "../../report/text.ts";
import type { LiveLink } from "../../runner/live-host.ts";
import { chatModel } from "./chat-model/chat-model.ts";
import { DOCS_STORE_ID } from "./flags.ts";
import { describeServer, type ModelServer } from "./server/model-server.ts";
import { WaitingLine } from "./waiting-line.ts";

export const TRACES_PATH = "traces/ingest";
/** The others describe the child's own connection, or hold its dummy key. */
const HEADERS_SENT = /^(accept|content-type|openai-beta|user-agent)$/;
const HEADERS_RETURNED = /^(content-type|retry-after(-ms)?|x-should-retry|x-request-id|openai-.*)$/;
/** On a processor, one message can take many minutes. */
const LOCAL_PATIENCE_MS = 30 * 60_000;

/** A model that is not the fake's: a real one, or a recording of one. */
export interface RealModel extends LiveLink {
  readonly isLocal?: boolean;
  /** When a message's signal aborts, where that is later than usual. */
  readonly patienceMs?: number;
  /** Whether it has stopped answering. `stopMessage` says why. */
  readonly isSpent: boolean;
  readonly stopMessage: string;
  /** Said before the first request. */
  announce(): void;
  /** Makes sure that step 7's file search has the product docs. */
  provideDocs(signal: AbortSignal): Promise<void>;
}

/** The API that `--live` or `--local` talks to. The key stays in this process: a learner's code has a dummy. */
export class LiveApi implements RealModel {
  readonly setup: NonNullable<JobSetup["live"]>;
  readonly childEnvironment: NodeJS.ProcessEnv;
  readonly isLocal: boolean;
  readonly patienceMs?: number;
  isSpent = false;
  #sent = 0;
  readonly #maxRequests: number;
  readonly #waiting = new WaitingLine();
  /** Stands in front of a server that has only Chat Completions, and supplies the rest of the API. */
  readonly #front?: FakeOpenAI;

  constructor(
    readonly server: ModelServer,
    { maxRequests, exportTraces }: { maxRequests: number; exportTraces: boolean },
  ) {
    const { model, isLocal, isChatOnly, endpoint } = server;
    this.isLocal = isLocal;
    if (isLocal || endpoint.isLoopback) this.patienceMs = LOCAL_PATIENCE_MS;
    this.#maxRequests = maxRequests;
    this.setup = { exportsTraces: exportTraces };
    // The second is the SDK's own variable, so that agents which name no model get this one too.
    this.childEnvironment = { OPENAI_MODEL: model, OPENAI_DEFAULT_MODEL: model };
    if (!isChatOnly) return;
    const fallback = chatModel(server, {
      refusal: () => (this.#take() ? undefined : this.stopMessage),
      onPiece: () => this.#waiting.countPiece(),
    });
    this.#front = new FakeOpenAI({
      logLimit: 0,
      fallback: (request) => this.#waiting.during(fallback(request)),
    });
    this.setup.docsStoreId = this.#front.addVectorStore(readProductDocs(), DOCS_STORE_ID);
  }

  announce(): void {
    const cap = this.#maxRequests;
    const lines = [
      ...describeServer(this.server),
      ...(cap < Infinity ? [`Cap: ${plural(cap, "request")} (--max-requests)`] : []),
      `Traces: ${this.setup.exportsTraces ? "exported to that API" : "kept on this machine"}`,
    ];
    console.error(`${this.#cost()}\n${indent(2, lines.join("\n"))}\n`);
  }

  get stopMessage(): string {
    return `Stopped at the cap of ${plural(this.#maxRequests, "live request")}. To allow more: --max-requests N`;
  }

  async provideDocs(signal: AbortSignal): Promise<void> {
    if (this.#front) return;
    const { endpoint } = this.server;
    const { docsStoreFor } = await import("./docs-store.ts");
    try {
      this.setup.docsStoreId = await docsStoreFor(endpoint, signal);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      throw new UsageError(
        `The product docs could not be put in a vector store at ${endpoint.host}: ` +
          `${endpoint.withoutKey(messageOf(error))}\nSteps up to 6 need none: add --step 6.`,
      );
    }
  }

  async send(request: PlainRequest, signal: AbortSignal): Promise<Response> {
    const { path, ...init } = request;
    if (path === TRACES_PATH) {
      const { exportsTraces } = this.setup;
      return exportsTraces ? this.#pass(request, signal) : new Response(null, { status: 204 });
    }
    if (this.#front) {
      const headers = new Headers(init.headers);
      headers.set("authorization", "Bearer unused");
      const url = `${OPENAI_BASE_URL}/${path}`;
      const readBody = async (take: (chunk: Uint8Array) => void): Promise<void> =>
        take(new Uint8Array(init.body ?? new ArrayBuffer(0)));
      const { method } = init;
      return (await this.#front.answer({ method, url, headers, signal, readBody })).toResponse();
    }
    if (!this.#take()) return refusal(429, this.stopMessage);
    return this.#waiting.during(this.#pass(request, signal));
  }

  #cost(): string {
    const { isLoopback, host } = this.server.endpoint;
    if (this.isLocal) {
      return isLoopback
        ? "Local: a model on this machine. It is free, and needs no key."
        : `Local: your messages go to the model at ${host}. No key is sent.`;
    }
    return isLoopback
      ? "Live: a server on this machine. It is free, unless it passes requests on to a paid API."
      : paint.yellow("Live: this spends money on your OPENAI_API_KEY.");
  }

  /** Counts a request, unless the cap has been reached. */
  #take(): boolean {
    this.isSpent ||= ++this.#sent > this.#maxRequests;
    return !this.isSpent;
  }

  async #pass({ path, ...request }: PlainRequest, signal: AbortSignal): Promise<Response> {
    const { endpoint } = this.server;
    try {
      const sent = request.headers.filter(([name]) => HEADERS_SENT.test(name));
      const response = await endpoint.fetch(path, { ...request, headers: sent, signal });
      const { status, ok, body } = response;
      const headers = [...response.headers].filter(([name]) => HEADERS_RETURNED.test(name));
      // Some servers quote the key in their errors.
      const safe = ok || !body ? body : endpoint.withoutKey(await response.text());
      return new Response(safe, { status, headers });
    } catch (error) {
      const message = `${endpoint.host} could not be reached: ${endpoint.reasonOf(error)}`;
      return refusal(502, message, SERVER_FAULT);
    }
  }
}

export function refusal(status: number, message: string, code?: string): Response {
  const headers = { "x-should-retry": "false" };
  return Response.json({ error: { message, code } }, { status, headers });
}
