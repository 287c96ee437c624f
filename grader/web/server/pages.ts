import { type BirpcReturn, createBirpc } from "birpc";
import type { WebSocket } from "ws";
import { z } from "zod";
import { messageOf, UsageError } from "../../errors.ts";
import type { PlaygroundState } from "../../services/playground/state.ts";
import type { WatchState, WatchView } from "../../services/watch/state.ts";
import { INPUTS } from "../inputs.ts";
import type { Handlers, Method, PageApi, SessionState } from "../protocol.ts";
import { sessionStateOf } from "./session-state.ts";

const UNSUPPORTED_DATA = 1003;
const callSchema = z.object({
  t: z.literal("q"),
  i: z.string().optional(),
  m: z.string(),
  a: z.array(z.unknown()),
});

/** The open pages, which are together one view of the session. */
export class Pages implements WatchView {
  readonly #peers = new Set<BirpcReturn<PageApi, object>>();
  #session?: SessionState;
  #playground?: PlaygroundState;

  join(socket: WebSocket, handlers: Handlers): void {
    const peer = createBirpc<PageApi, object>(checked(handlers), {
      post: (data) => socket.send(data),
      on: (listener) =>
        socket.on("message", (data) => {
          const call = callIn(String(data));
          if (call) listener(call);
          else socket.close(UNSUPPORTED_DATA, "That is not a call.");
        }),
      serialize: (message) =>
        JSON.stringify({ ...message, e: message.e && { message: messageOf(message.e) } }),
      eventNames: ["session", "playground"],
    });
    this.#peers.add(peer);
    // An error, such as a message over the limit, closes the socket.
    socket.on("error", () => {}).on("close", () => this.#peers.delete(peer));
    if (this.#session) void peer.session(this.#session);
    if (this.#playground) void peer.playground(this.#playground);
  }

  draw(state: WatchState): void {
    this.tell(sessionStateOf(state));
  }

  tell(state: SessionState): void {
    this.#session = state;
    for (const peer of this.#peers) void peer.session(state);
  }

  drawPlayground(state: PlaygroundState): void {
    this.#playground = state;
    for (const peer of this.#peers) void peer.playground(state);
  }
}

function callIn(json: string): unknown {
  try {
    return callSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function checked(handlers: Handlers): object {
  const functions = (Object.keys(INPUTS) as Method[]).map((name) => {
    const call = (input: unknown): unknown => {
      const { data, error } = INPUTS[name].safeParse(input);
      if (error) throw new UsageError(`The server refused this. ${z.prettifyError(error)}`);
      return handlers[name](data as never);
    };
    return [name, call];
  });
  return Object.assign(Object.create(null), Object.fromEntries(functions));
}
