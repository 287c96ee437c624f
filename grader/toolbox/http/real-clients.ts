// What real clients do to any server of the desk: upload slowly, leave early, and read slowly.
import { setTimeout as delay } from "node:timers/promises";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { CheckFailure } from "../../kit/check.ts";
import type { AcmeWorld as World } from "../acme/world.ts";
import { type DeskSite, HEAD_START_MS, stopover } from "./desk-site.ts";
import type { HttpReply } from "./http-reply.ts";
import { inPieces } from "./wire.ts";

/** Two uploads overlap, and each is cut inside characters of two, three and four bytes. */
export async function expectSlowBodiesRead(world: World, site: DeskSite): Promise<void> {
  const uploads = [true, false].map((hasLength) => {
    const text = `${site.question({})} Café\r\n\t請求  <b> 🙂`;
    const bytes = Buffer.from(JSON.stringify({ text }));
    const cuts = ["é", "請", "🙂"].map((character) => bytes.indexOf(character) + 1);
    const conversationId = site.newConversation();
    const headers = {
      Authorization: `Bearer ${site.tokenOf(world.customers.own)}`,
      ...(hasLength && { "Content-Length": String(bytes.length) }),
    };
    const reply = site.request({ ...inPieces(bytes, cuts), headers }, { conversationId });
    return { text, reply, conversationId, hasLength };
  });
  for (const { text, reply, conversationId, hasLength } of uploads) {
    const what = `a body that comes in pieces, with ${hasLength ? "a" : "no"} content-length`;
    const advice =
      "Collect every chunk in a list of this request's own. A chunk can end inside a character, so join the bytes before you decode them.";
    await expectServed(reply, what, advice);
    const [stored] = await site.session(conversationId).getItems();
    const got = JSON.stringify(stored && "content" in stored ? stored.content : (stored ?? null));
    if (got.includes(JSON.stringify(text).slice(1, -1))) continue;
    throw new CheckFailure({
      expected: `For ${what}, the run gets the text as it was sent: ${JSON.stringify(text)}.`,
      happened: `It got ${got}.`,
      file: site.files.server,
      advice: got.includes("\uFFFD")
        ? advice
        : "Pass the text on as it came, with its line breaks.",
    });
  }
}

/** Proxies and analytics add to a URL, and a token is whatever its issuer likes. */
export async function expectOddRequestsServed(world: World, site: DeskSite): Promise<void> {
  const body = JSON.stringify({ text: site.question({}) });
  await expectServed(
    site.request({ body, path: `/conversations/${site.conversationId}/messages?from=/help` }),
    "a URL with a query string",
    "request.url holds the query string too. Match only the part before the question mark.",
  );
  const token = `7|${world.random.hex(8)}:%2F,!"$`;
  const customer = site.withToken(world.customers.own, token);
  await expectServed(
    site.request({ body }, { customer }),
    `the valid token ${token}`,
    'A token may hold any character but a space. Give all that follows "Bearer " to services.authenticate, unchanged.',
  );
}

export async function expectServed(reply: HttpReply, what: string, advice: string): Promise<void> {
  if ((await reply.ended).status === 200) return void (await reply.done(what, "answered"));
  throw new CheckFailure({
    expected: `HTTP 200 and an answer, for ${what}.`,
    happened: `The client got ${reply.describe()}.`,
    file: reply.files.server,
    advice,
  });
}

/**
 * A client leaves while the server waits for `service`. `play` has that happen in a conversation, and
 * then has a later message answered, by which time a run for nobody would have reached the model.
 */
export async function expectEarlyHangUpNoticed(
  site: DeskSite,
  service: "authenticate" | "claimConversation",
  play: (mishap: (conversationId: string) => Promise<string>) => Promise<void>,
): Promise<void> {
  let asked: ModelCall | undefined;
  await play(async (conversationId) => {
    const lookup = stopover();
    site.beforeService = (name) => (name === service ? lookup.wait() : undefined);
    const message = site.question({
      act({ call }) {
        asked ??= call;
        return undefined;
      },
    });
    const reply = site.send(message, { conversationId });
    // A server may remember a login or an owner, and then there is no wait to leave in.
    const isWaiting = await Promise.race([lookup.reached.then(() => true), reply.ended]);
    site.beforeService = undefined;
    if (isWaiting !== true) asked = undefined;
    reply.hangUp();
    await site.allGone();
    lookup.release();
    await delay(HEAD_START_MS);
    return message;
  });
  if (!asked) return;
  throw new CheckFailure({
    expected: `After a hang-up during ${service}, the message is not sent to the desk's model.`,
    happened: "It was, and the run went on for nobody.",
    file: site.files.server,
    about: { named: /create(Desk|Live)Server/ },
    advice:
      "The response emits close only once. Do you listen for it before the handler's first await?",
    hints: [
      "A hang-up during the answer works. What if the client leaves before your listener exists?",
      'Make the AbortController and call response.on("close") first in the handler, before any await.',
    ],
    mark: { call: asked, note: "the client had gone" },
  });
}

/**
 * Makes each open connection take no more bytes, until the function that it gives is called. A client
 * that stops reading does the same, but on loopback only after megabytes.
 */
export function stallClients(site: DeskSite): () => void {
  const { wait, release } = stopover();
  for (const socket of site.connections.keys()) {
    for (const method of ["_write", "_writev"] as const) {
      const write = socket[method];
      if (!write) continue;
      socket[method] = (...args: unknown[]): void =>
        void wait().then(() => Reflect.apply(write, socket, args));
    }
  }
  return release;
}
