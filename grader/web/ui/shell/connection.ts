// The page's one line to its server. It is opened again whenever it drops.
import { signal } from "@preact/signals";
import { type BirpcReturn, createBirpc } from "birpc";
import type { PlaygroundState } from "../../../services/playground/state.ts";
import type { InputOf, Method, PageApi, ResultOf, SessionState } from "../../protocol.ts";

const RETRY_MS = 500;
const OFFLINE = "The workbook's server cannot be reached. Your text is kept in this browser.";

type Server = BirpcReturn<Record<Method, (input: unknown) => unknown>, PageApi>;

export const link = signal<"opening" | "open" | "lost">("opening");
export const session = signal<SessionState | undefined>(undefined);
export const playground = signal<PlaygroundState | undefined>(undefined);

let server: Server | undefined;

/** Rejects with a message that can be shown as it is. */
export async function ask<Name extends Method>(
  name: Name,
  input: InputOf<Name>,
): Promise<ResultOf<Name>> {
  if (!server) throw new Error(OFFLINE);
  return server.$call(name, ...([input] as never)) as Promise<ResultOf<Name>>;
}

export function connect(): void {
  const socket = new WebSocket(`ws://${location.host}/${location.search}`);
  const page: PageApi = {
    session(state) {
      session.value = state;
    },
    playground(state) {
      playground.value = state;
    },
  };
  const peer: Server = createBirpc(page, {
    post: (data) => socket.send(data),
    on: (listener) => socket.addEventListener("message", ({ data }) => listener(data)),
    serialize: JSON.stringify,
    deserialize: JSON.parse,
    timeout: -1,
  });
  socket.addEventListener("open", () => {
    server = peer;
    link.value = "open";
  });
  socket.addEventListener("close", () => {
    server = undefined;
    peer.$close(new Error(OFFLINE));
    link.value = "lost";
    setTimeout(connect, RETRY_MS);
  });
}
