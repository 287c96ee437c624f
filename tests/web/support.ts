import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createBirpc } from "birpc";
import { WebSocket } from "ws";
import { type CliOptions, startCli } from "../support/cli.ts";

/** Starts `lab web` in a project, and waits for the address that it prints. */
export async function startWeb(cwd: string, args = ["--port", "0"], options: CliOptions = {}) {
  const { child, output, result } = startCli(["web", "--no-open", ...args], { cwd, ...options });
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout?.on("data", () => {
      const [, printed] = /(http:\S+)\s/.exec(output.stdout) ?? [];
      if (printed) resolve(printed);
    });
    void result.then(({ stderr }) => reject(new Error(`The server ended.\n${stderr}`)));
  });
  return {
    url,
    pid: child.pid as number,
    read: (path: string): string => readFileSync(join(cwd, "steps", path), "utf8"),
    stop(signal: NodeJS.Signals = "SIGINT") {
      child.kill(signal);
      return result;
    },
  };
}

export type Web = Awaited<ReturnType<typeof startWeb>>;

/** Calls the server as its page does. */
export async function connectTo(url: string) {
  const socket = new WebSocket(url.replace("http", "ws"));
  const told: Record<string, unknown> = {};
  const keep = (name: string) => (state: unknown) => Object.assign(told, { [name]: state });
  const server = createBirpc<Record<string, (input?: unknown) => unknown>, object>(
    { session: keep("session"), playground: keep("playground") },
    {
      post: (data) => socket.send(data),
      on: (listener) => socket.on("message", listener),
      serialize: JSON.stringify,
      deserialize: (data) => JSON.parse(String(data)),
      timeout: -1,
    },
  );
  await once(socket, "open");
  return { socket, server, told };
}
