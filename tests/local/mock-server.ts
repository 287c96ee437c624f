import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const USAGE = { choices: [], usage: { prompt_tokens: 900, completion_tokens: 7 } };

export const delta = (part, finish_reason = null) => ({
  choices: [{ delta: part, finish_reason }],
});
export const call = (name, args, more = {}) =>
  delta({ tool_calls: [{ index: 0, function: { name, arguments: args }, ...more }] });
export const event = (chunk) =>
  `data: ${typeof chunk === "string" ? chunk : JSON.stringify(chunk)}\n\n`;
export const openStream = (response) =>
  response.writeHead(200, { "content-type": "text/event-stream" });

/** A whole stream. A string stands for a piece of text. */
export const says =
  (...chunks) =>
  (response) => {
    const parts = chunks.map((one) => (typeof one === "string" ? delta({ content: one }) : one));
    openStream(response).end([...parts, delta({}, "stop"), USAGE, "[DONE]"].map(event).join(""));
  };

export const json =
  (body, status = 200) =>
  (response) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

/** Has only /models and /chat/completions. It gives the replies in turn, and repeats the last. */
export async function mockServer(replies = [], models = ["small"]) {
  const requests = [];
  const asked = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    requests.push({ url, headers });
    if (url.endsWith("/models"))
      return json({ data: models?.map((id) => ({ id })) ?? null })(response);
    if (!url.includes("/chat/completions")) return json({ error: "Not found" }, 404)(response);
    const body = JSON.parse(await text(request));
    asked.push(body);
    await (replies[asked.length - 1] ?? replies.at(-1))(response, body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, url: `${origin}/v1`, requests, asked, close };
}
