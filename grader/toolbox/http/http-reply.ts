// A real HTTP client of the learner's server.
import { createParser } from "eventsource-parser";
import { CheckFailure } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";

/** Where to look: the file of the server, and that of the function which runs the agents. */
export interface ServerFiles {
  server: string;
  desk: string;
}

/** As it arrived, so any field may be missing. */
export type StreamEvent = Partial<
  Record<"type" | "delta" | "to" | "name" | "state" | "status" | "reply", string>
> & { [field: string]: unknown };

/** One request, and as much of its response as has come. */
export class HttpReply {
  status?: number;
  headers = new Headers();
  body = "";
  readonly events: StreamEvent[] = [];
  /** The first event whose data is no JSON object. */
  garbled?: string;
  /** Why the response did not end properly. */
  error?: unknown;
  /** Never rejects. */
  readonly ended: Promise<this>;
  readonly #connection = new AbortController();

  constructor(
    url: string,
    init: RequestInit,
    readonly files: ServerFiles,
  ) {
    this.ended = this.#read(url, init).then(
      () => this,
      (error) => Object.assign(this, { error }),
    );
  }

  get text(): string {
    return this.events.map(({ type, delta }) => (type === "text" ? delta : "")).join("");
  }

  hangUp(): void {
    this.#connection.abort();
  }

  /** What has come, for a failure message. */
  describe(): string {
    if (this.status === undefined) return this.error ? "no response" : "nothing";
    const last = this.events.at(-1);
    if (last) return `HTTP ${this.status}, with the last event ${show(JSON.stringify(last))}`;
    return `HTTP ${this.status}, with ${this.body ? `the body ${show(this.body)}` : "no body"}`;
  }

  /** Waits for a whole stream, and gives its `done` event. `what` is the occasion: "an ordinary message". */
  async done(what: string, status: string): Promise<StreamEvent> {
    await this.ended;
    const problem = this.#problem();
    if (problem) {
      throw new CheckFailure({
        expected: `For ${what}, a stream of server-sent events that ends with one done event.`,
        happened: problem,
        file: this.files.server,
        advice:
          "Each event is `data: `, one line of JSON and an empty line. Does every path send done, and then end the response?",
      });
    }
    const done = this.events.at(-1) as StreamEvent;
    if (done.status === status && typeof done.reply === "string" && done.reply) return done;
    throw new CheckFailure({
      expected: `For ${what}, done has the status ${status} and a reply.`,
      happened: `It was ${show(JSON.stringify(done))}.`,
      file: this.files.desk,
      advice:
        "Which path did the run take, and was its signal aborted? A streamed run throws from the loop over its events.",
    });
  }

  #problem(): string | undefined {
    if (this.error) return `The connection broke, after ${this.describe()}.`;
    if (this.status !== 200) return `The client got ${this.describe()}.`;
    const contentType = this.headers.get("content-type") ?? "";
    if (!/^text\/event-stream\b/i.test(contentType)) {
      return `The content-type was ${show(contentType)}, and not text/event-stream.`;
    }
    if (this.garbled !== undefined) return `An event was no JSON object: ${show(this.garbled)}.`;
    const place = this.events.findIndex(({ type }) => type === "done");
    if (place < 0) return `The stream ended with no done event: ${this.describe()}.`;
    return place < this.events.length - 1 ? "More events came after done." : undefined;
  }

  async #read(url: string, init: RequestInit): Promise<void> {
    // With no connection kept for reuse, no request can meet one that is just being closed.
    const headers = { "content-type": "application/json", connection: "close", ...init.headers };
    const { signal } = this.#connection;
    const response = await fetch(url, { method: "POST", ...init, headers, signal });
    this.status = response.status;
    this.headers = response.headers;
    const parser = createParser({ onEvent: ({ data }) => this.#receive(data) });
    await response.body?.pipeThrough(new TextDecoderStream()).pipeTo(
      new WritableStream({
        write: (chunk): void => {
          this.body += chunk;
          parser.feed(chunk);
        },
      }),
    );
  }

  #receive(data: string): void {
    try {
      const event = JSON.parse(data);
      if ("type" in event) this.events.push(event);
    } catch {
      this.garbled ??= data;
    }
  }
}
