// Talks to the desk, and tries again when a server goes away.
import { createParser } from "./eventsource-parser.js";

/** Busy, or a server that is stopping or has gone. Another try may reach another copy. */
const TEMPORARY = [409, 502, 503, 504];
const RETRY_MS = 1_000;
const MAX_TRIES = 45;
/** For a server or a proxy that refuses with a status alone. */
const REASONS = {
  403: "This conversation is not yours. Start a new one.",
  410: "You have already decided otherwise.",
  413: "That message is too long.",
  429: "You have sent too many messages. Please try again later.",
};

/** The desk's own answer, in words for the customer. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

async function request(path, options) {
  const response = await fetch(`conversations/${sessionStorage.conversation}/${path}`, {
    headers: {
      authorization: `Bearer ${encodeURI(sessionStorage.token)}`,
      "content-type": "application/json",
    },
    ...options,
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  const reason = typeof error === "string" ? error : REASONS[response.status];
  throw new Refusal(response.status, reason ?? "That did not work.");
}

async function withRetries(attempt, { signal, onRetry }) {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(tries > 1);
    } catch (error) {
      const isFinal = error instanceof Refusal && !TEMPORARY.includes(error.status);
      if (isFinal || signal?.aborted || tries === MAX_TRIES) throw error;
      onRetry();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

async function readHistory(signal) {
  return (await request("messages", { signal })).json();
}

/** Gives `{ messages, confirmations }`. */
export function loadHistory(options) {
  return withRetries(() => readHistory(options.signal), options);
}

/** Gives the reply. Deciding twice is safe. */
export function decide(id, decision, options) {
  const path = `confirmations/${encodeURIComponent(id)}/${decision}`;
  const attempt = async () => (await (await request(path, { method: "POST" })).json()).reply;
  return withRetries(attempt, options);
}

/** Passes each event to `onEvent`, and gives the whole reply. */
export async function sendMessage(text, options) {
  const before = (await loadHistory(options)).messages.length;
  return withRetries(async (isRetry) => {
    // The connection may have broken after the reply was stored.
    const since = isRetry ? (await readHistory(options.signal)).messages.slice(before) : [];
    const isAnswered = since.some((one) => one.text === text) && since.at(-1).role === "assistant";
    return isAnswered ? since.at(-1).text : stream(text, options);
  }, options);
}

async function stream(text, { signal, onEvent }) {
  const body = JSON.stringify({ text });
  const response = await request("messages", { method: "POST", body, signal });
  const events = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let reply;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    parser.feed(chunk.value);
    for (const event of events.splice(0)) {
      if (event.type === "done") reply = event.reply;
      else onEvent(event);
    }
  }
  if (reply === undefined) throw new Error("The stream ended before the reply did.");
  return reply;
}
