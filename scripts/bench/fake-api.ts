// A cued request beside one of aimock's. Each server has a process of its own, and one client
// sends both the same requests over loopback, one after another.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { ANSWER, conversation, TOOL } from "./fake-api-traffic.ts";
import { median, report } from "./measure.ts";

const SERVER = fileURLToPath(new URL("fake-api-server.ts", import.meta.url));
const CONVERSATIONS_PER_ROUND = 500;
const WARM_UP_ROUNDS = 2;
const CASES = [
  ["Responses", "responses", false],
  ["Responses, streamed", "responses", true],
  ["Chat", "chat/completions", false],
  ["Chat, streamed", "chat/completions", true],
] as const;

const agent = new Agent({ keepAlive: true });
let sent = 0;

export async function benchFakeApi(rounds: number): Promise<void> {
  const servers = ["ours", "aimock"].map((name) => fork(SERVER, [name]));
  try {
    const urls = await Promise.all(servers.map(urlOf));
    for (const [label, path, stream] of CASES) {
      const times = urls.map((): number[] => []);
      for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
        for (const [index, url] of urls.entries()) {
          const time = await millisecondsPerRequest(url, path, stream);
          if (round >= 0) times[index]?.push(time);
        }
      }
      const [ours = 0, theirs = 0] = times.map(median);
      const value = ours / theirs;
      const figures = `${ours.toFixed(2)} ms / ${theirs.toFixed(2)} ms = ${value.toFixed(2)}`;
      report(`${label}, against aimock`, figures, { value, atMost: 1.5 });
    }
  } finally {
    agent.destroy();
    for (const server of servers) server.kill();
  }
}

async function urlOf(server: ChildProcess): Promise<string> {
  return (await once(server, "message"))[0];
}

async function millisecondsPerRequest(url: string, path: string, stream: boolean): Promise<number> {
  const started = performance.now();
  for (let count = 0; count < CONVERSATIONS_PER_ROUND; count++) {
    const [first, second] = conversation(path, stream, ++sent);
    await post(`${url}/${path}`, first, TOOL);
    await post(`${url}/${path}`, second, ANSWER.slice(0, 5));
  }
  return (performance.now() - started) / (2 * CONVERSATIONS_PER_ROUND);
}

async function post(url: string, body: object, expected: string): Promise<void> {
  const headers = { authorization: "Bearer any", "content-type": "application/json" };
  const outgoing = request(url, { method: "POST", agent, headers }).end(JSON.stringify(body));
  const [response] = await once(outgoing, "response");
  const reply = await text(response);
  if (response.statusCode !== 200 || !reply.includes(expected)) {
    throw new Error(`${url} answered ${response.statusCode}: ${reply}`);
  }
}
