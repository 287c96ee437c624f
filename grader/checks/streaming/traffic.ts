// Requests as real clients and networks deliver them.
import { setTimeout as delay } from "node:timers/promises";
import {
  CheckFailure,
  type DeskSite,
  expectOddRequestsServed,
  expectServed,
  expectSlowBodiesRead,
  forEachCase,
  HEAD_START_MS,
  happensSoon,
  openSocket,
  type World,
} from "../../toolbox/index.ts";
import { SERVER_FILE } from "./site.ts";

export async function expectUntidyRequestsServed(world: World, site: DeskSite): Promise<void> {
  await expectOddRequestsServed(world, site);
  const body = JSON.stringify({ text: site.question({}) });
  const headers = {
    authorization: `Bearer ${site.tokenOf(world.customers.own)}`,
    "content-type": "application/json; charset=UTF-8",
  };
  await expectServed(
    site.request({ body, headers }),
    "a content-type that names a charset",
    "Many clients add the charset. Judge the body by parsing it.",
  );
  await expectServed(
    site.request({ body }, { conversationId: "constructor" }),
    "a new conversation whose id is constructor",
    "Every plain object has a property of that name. Keep ids in a Set or a Map.",
  );
  await expectSlowBodiesRead(world, site);
}

export function expectOnlyPostRuns(world: World, site: DeskSite): Promise<void> {
  const body = JSON.stringify({ text: site.question({}) });
  // A browser's preflight has no token and no body.
  const preflight = { origin: "https://shop.example", "access-control-request-method": "POST" };
  const requests: RequestInit[] = [
    { method: "OPTIONS", headers: preflight },
    { method: "PUT", body },
  ];
  const describe = ({ method }: RequestInit): string => `with the method ${method}`;
  return forEachCase(requests, describe, async (init) => {
    const before = world.api.calls.length;
    const reply = site.request(init);
    await happensSoon(() => reply.status !== undefined || reply.error !== undefined);
    const { status = 500 } = reply;
    if (status < 500) await reply.ended;
    if (status < 500 && world.api.calls.length === before) return;
    throw new CheckFailure({
      expected: "Only a POST starts a run. Another method gets a status below 500, such as 404.",
      happened: `The client got ${reply.describe()}.`,
      file: SERVER_FILE,
      advice: "Compare request.method as well as the path.",
    });
  });
}

/** What has come is valid JSON, but less than the request announced. */
export function expectAbandonedUploadsHarmless(world: World, site: DeskSite): Promise<void> {
  const describe = (how: string): string =>
    `after a client ${how === "end" ? "closed" : "reset"} its connection in the middle of a body`;
  return forEachCase(["end", "resetAndDestroy"] as const, describe, async (leave) => {
    const before = world.api.calls.length;
    const body = JSON.stringify({ text: site.question({}) });
    const socket = await openSocket(site.origin, site.headOf(body.length + 1) + body);
    await delay(HEAD_START_MS);
    socket[leave]();
    await delay(HEAD_START_MS);
    if (world.api.calls.length > before) {
      throw new CheckFailure({
        expected: "A request whose body never ends starts no run.",
        happened: "The model was called.",
        file: SERVER_FILE,
        advice:
          "Start only when the whole body has come. The loop over the request throws if it is cut short.",
      });
    }
    await expectServed(
      site.request({ body }),
      "the next message",
      "Reading the body throws when its client leaves. Is the conversation freed on that path too?",
    );
  });
}

/** A proxy sends many customers' requests over one connection. */
export async function expectLoginPerRequest(site: DeskSite): Promise<void> {
  const body = JSON.stringify({ text: site.question({}) });
  const request = site.headOf(body.length) + body;
  const socket = await openSocket(site.origin, request);
  let received = "";
  socket.on("data", (chunk) => {
    received += chunk;
  });
  // The last chunk of a response is empty.
  await happensSoon(() => socket.closed || received.endsWith("\r\n0\r\n\r\n"));
  socket.write(request.replace(/Authorization: .*\r\n/, ""));
  const secondStatus = (): string | undefined => [...received.matchAll(/^HTTP\S+ (\d+)/gm)][1]?.[1];
  await happensSoon(() => socket.closed || secondStatus() !== undefined);
  socket.destroy();
  if ((secondStatus() ?? "401") === "401") return;
  throw new CheckFailure({
    expected:
      "HTTP 401 for a request with no token, on a connection that a customer has just used.",
    happened: `The client got HTTP ${secondStatus()}.`,
    file: SERVER_FILE,
    advice: "A connection is kept alive and shared. Read the token of every request.",
  });
}
