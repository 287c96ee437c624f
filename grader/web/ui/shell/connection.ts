// The page's one line to its server. It is opened again whenever it drops.
import { signal } from "@preact/signals";
import { type BirpcReturn, createBirpc } from "birpc";
import type { PlaygroundState } from "../../../services/playground/state.ts";
import type { InputOf, Method, PageApi, ResultOf, SessionState } from "../../protocol.ts";

const RETRY_MS = 500;
const OPEN_WITHIN_MS = 10_000;
const NO_SOCKET =
  "The server answers, but its WebSocket does not open. A proxy or tunnel in between must pass WebSocket connections on (the Upgrade header).";
export const OFFLINE =
  "The workbook's server cannot be reached. Your text is kept in this browser.";

type Server = BirpcReturn<Record<Method, (input: unknown) => unknown>, PageApi>;

export const link = signal<"opening" | "open" | "lost">("opening");
/** Why the socket does not open, when the server is running. */
export const obstacle = signal<string | undefined>(undefined);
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
  const address = location.origin + location.pathname + location.search;
  const socket = new WebSocket(address.replace(/^http/, "ws"));
  const timer = setTimeout(() => socket.close(), OPEN_WITHIN_MS);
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
    clearTimeout(timer);
    server = peer;
    obstacle.value = undefined;
    link.value = "open";
  });
  socket.addEventListener("close", async () => {
    clearTimeout(timer);
    const hadOpened = server === peer;
    server = undefined;
    peer.$close(new Error(OFFLINE));
    link.value = "lost";
    if (!hadOpened) obstacle.value = await obstacleAt(address);
    setTimeout(connect, RETRY_MS);
  });
}

/** A browser never says why a socket failed. A POST has the same Origin, and its answer can be read. */
async function obstacleAt(address: string): Promise<string | undefined> {
  try {
    const signal = AbortSignal.timeout(OPEN_WITHIN_MS);
    const response = await fetch(address, { method: "POST", signal });
    if (response.status === 403) return await response.text();
    return response.status === 204 ? NO_SOCKET : undefined;
  } catch {
    return undefined;
  }
}
