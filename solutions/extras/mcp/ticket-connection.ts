import { MCPServerStreamableHttp, type Tool } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { ALLOWED_TOOLS, type CallTool, forLoggedInCustomer } from "./ticket-tools";

const CALL_TIMEOUT_MS = 8_000;
/** So that a server which hangs does not slow down every message. */
const RECONNECT_PAUSE_MS = 10_000;

const NO_ANSWER = "The ticket system did not answer, so the outcome is unknown.";
const FAILED = "The ticket system could not do that.";

/** The ticket server's tools while it is up, and none while it is down. */
export class TicketConnection {
  readonly #server: MCPServerStreamableHttp;
  /** The promise is kept, so that messages which arrive together share one attempt. */
  #tools: Promise<Tool<SupportContext>[]>;
  #reconnectAt = Infinity;

  constructor(url: string) {
    this.#server = new MCPServerStreamableHttp({ url, name: "tickets", timeout: CALL_TIMEOUT_MS });
    this.#tools = this.#connect();
  }

  /** Never rejects. */
  tools(): Promise<Tool<SupportContext>[]> {
    if (Date.now() >= this.#reconnectAt) {
      this.#reconnectAt = Infinity;
      this.#tools = this.#connect();
    }
    return this.#tools;
  }

  async close(): Promise<void> {
    await this.#tools;
    this.#reconnectAt = Infinity;
    await this.#server.close();
  }

  async #connect(): Promise<Tool<SupportContext>[]> {
    try {
      await this.#server.connect();
      return (await this.#server.listTools())
        .filter(({ name }) => ALLOWED_TOOLS.includes(name))
        .map((listed) => forLoggedInCustomer(listed, this.#caller(listed.name)));
    } catch (error) {
      this.#noteFailure(error);
      return [];
    }
  }

  #caller(name: string): CallTool {
    return async (args, signal) => {
      try {
        const { content, isError } = await this.#server.callToolResult(name, args, null, {
          signal,
        });
        const text = content
          .flatMap((part) => (part.type === "text" ? [part.text] : []))
          .join("\n");
        if (!isError) return text;
        // The server's errors come as results, and can hold whatever it threw.
        console.error(`The ticket server's ${name} failed.`, text);
        return FAILED;
      } catch (error) {
        signal?.throwIfAborted();
        this.#noteFailure(error);
        return NO_ANSWER;
      }
    };
  }

  /** A server that has restarted has forgotten our session, so only a new connection helps. */
  #noteFailure(error: unknown): void {
    console.error("The ticket server is unavailable.", String(error));
    this.#reconnectAt = Math.min(this.#reconnectAt, Date.now() + RECONNECT_PAUSE_MS);
  }
}
