import type { Right, Wrong } from "../corpus.ts";

const DESK = "extras/streaming/handle-message.ts";
const EVENTS = "extras/streaming/events.ts";
const FRONT = "extras/streaming/front-desk.ts";
const SERVER = "extras/streaming/server.ts";
const ADMIT = "extras/streaming/admit.ts";

const WRITE = "response.write(`data: ${JSON.stringify(event)}\\n\\n`);";
const ON_CLOSE = 'response.on("close", () => hangUp.abort());';

function mistake(
  name: string,
  caughtBy: string,
  says: RegExp,
  file: string,
  ...edits: [string, string][]
): Wrong {
  return { name, caughtBy, says, edits: { [file]: edits } };
}

export const wrong: Wrong[] = [
  mistake("the result names the first agent", "keeps-routing", /Triage/, DESK, [
    "stream.lastAgent?.name",
    "frontDesk.name",
  ]),
  mistake("maxTurns is dropped", "keeps-turn-cap", /It was answered/, DESK, [
    "message.maxTurns ?? ",
    "",
  ]),
  mistake("the history is not trimmed", "keeps-budget", /tokens/, DESK, [
    "sessionInputCallback: trimHistory,",
    "",
  ]),
  mistake("Technical loses the docs", "keeps-docs-search", /search_docs/, FRONT, [
    "limited(searchDocs, RESEARCH_TIMEOUT_MS),",
    "",
  ]),
  mistake("traces have no group", "keeps-grouping", /groupId/, DESK, [
    "groupId: conversationId,",
    "",
  ]),
  mistake("traces hold invoices", "keeps-tracing-choice", /TRACE_SENSITIVE_DATA/, DESK, [
    "traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,",
    "",
  ]),
  mistake(
    "the response is corked until it ends",
    "streams-text",
    /The model waited there/,
    SERVER,
    [".flushHeaders();", ".flushHeaders(); response.socket.cork();"],
  ),
  mistake("deltas are trimmed", "streams-text", /They add up to/, EVENTS, [
    "delta: data.delta",
    "delta: data.delta.trim()",
  ]),
  mistake("events end with one line break", "streams-text", /The model waited there/, SERVER, [
    "}\\n\\n`",
    "}\\n`",
  ]),
  mistake("a tool's output rides along", "events-in-order", /It held "inv_/, EVENTS, [
    'state: "finished"',
    'state: "finished", output: item.output',
  ]),
  mistake(
    "done is the whole result",
    "events-in-order",
    /It held "Note /,
    SERVER,
    ["const { status, reply } = await", "const result = await"],
    ['"done", status, reply }', '"done", ...result }'],
  ),
  mistake(
    "a handoff is sent as a tool too",
    "events-in-order",
    /They were: transfer_to_Billing started/,
    EVENTS,
    ['item.type === "tool_call_item" && ', "/call_item/.test(item.type) && "],
  ),
  mistake("the session is written in the background", "stored-before-done", /It did not/, SERVER, [
    "        session,",
    "session: { getSessionId: () => session.getSessionId(), getItems: () => session.getItems(), addItems: async (items) => void new Promise((go) => setTimeout(go, 5000).unref()).then(() => session.addItems(items)) },",
  ]),
  mistake(
    "the body is spread over the login",
    "identity",
    /which is cus_/,
    ADMIT,
    ["const text = await readText(request);", "const body = await readText(request);"],
    ["conversationId, text };", "conversationId, ...body };"],
    [
      "Body.parse(JSON.parse(Buffer.concat(chunks).toString())).text",
      "Body.loose().parse(JSON.parse(Buffer.concat(chunks).toString()))",
    ],
  ),
  mistake("any owner will do", "ownership", /HTTP 403.*The model was called/s, ADMIT, [
    "owner !== login.customerId",
    "!owner",
  ]),
  mistake("text may be a list of items", "bad-requests", /HTTP 400.*system/s, ADMIT, [
    "z.string().trim().min(1)",
    "z.any().refine(Boolean)",
  ]),
  mistake(
    "a service's error is the 503's body",
    "bad-requests",
    /When authenticate threw/,
    SERVER,
    ['"The support desk is unavailable."', "String(error)"],
  ),
  mistake("a refused message frees the conversation", "one-at-a-time", /a third message/, SERVER, [
    "busyConversations.has(",
    "busyConversations.delete(",
  ]),
  mistake("the guardrail runs in parallel", "blocked", /Triage was asked too/, FRONT, [
    "[supportScopeGuardrail]",
    "[{ ...supportScopeGuardrail, runInParallel: true }]",
  ]),
  mistake(
    "a failure cuts the connection",
    "failure-is-an-event",
    /The connection broke|ended with no done/,
    SERVER,
    [
      'send({ type: "done"',
      'if (status === "unavailable") return void response.destroy(); send({ type: "done"',
    ],
  ),
  mistake("a failure's text is the reply", "failure-is-an-event", /the stream held "shard_/, DESK, [
    "reply: REPLIES[status]",
    "reply: String(error)",
  ]),
  mistake("a failed message is stored again", "failure-is-an-event", /stored 2 times/, DESK, [
    "    const status =",
    'await message.session.addItems([{ role: "user", content: message.text }]); const status =',
  ]),
  mistake("nothing hears the hang-up", "hang-up", /It stayed open/, SERVER, [
    ON_CLOSE,
    'request.on("aborted", () => hangUp.abort());',
  ]),
  mistake("a hang-up leaves the conversation busy", "hang-up", /kept answering 409/, SERVER, [
    "busyConversations.delete(",
    "if (!hangUp.signal.aborted) busyConversations.delete(",
  ]),
  mistake("a hang-up clears the session", "hang-up", /It lost the user message/, DESK, [
    "signal.throwIfAborted();",
    "if (signal.aborted) await session.clearSession(); signal.throwIfAborted();",
  ]),
  mistake("shutdown cuts the connections", "shutdown", /It resolved while the model/, SERVER, [
    "await Promise.all(underWay);",
    "",
  ]),
  mistake("shutdown waits only for connections", "shutdown", /had yet to write/, SERVER, [
    "await Promise.all(underWay);",
    "await closed;",
  ]),
  mistake("completed is not awaited", "shutdown", /had yet to write/, DESK, [
    "await stream.completed;",
    "",
  ]),
  mistake("the limit counts characters", "body-limit", /HTTP 413/, ADMIT, [
    "size += chunk.length",
    "size += String(chunk).length",
  ]),
  mistake("a refusal's close frees the conversation", "one-at-a-time", /Did its end free/, SERVER, [
    "    if (busyConversations.has(",
    'response.on("close", () => busyConversations.delete(conversationId)); if (busyConversations.has(',
  ]),
  mistake(
    "close is listened for only once the run starts",
    "hang-up",
    /during claimConversation.*first await/s,
    SERVER,
    [ON_CLOSE, ""],
    ["busyConversations.add(", `${ON_CLOSE} busyConversations.add(`],
  ),
  mistake(
    "a hang-up frees the conversation at once",
    "one-at-a-time",
    /whose client has hung up/,
    SERVER,
    [
      "busyConversations.add(",
      'response.on("close", () => busyConversations.delete(conversationId)); busyConversations.add(',
    ],
  ),
];

export const right: Right[] = [
  {
    name: "shutdown leaves the connections to close by themselves",
    strict: true,
    edits: { [SERVER]: [["server.closeAllConnections();", ""]] },
  },
  {
    name: "named events, CRLF, comments, and headers that wait for the first event",
    strict: true,
    edits: {
      [SERVER]: [
        [
          WRITE,
          "response.write(`: ping\\r\\nevent: ${event.type}\\r\\ndata:${JSON.stringify(event)}\\r\\n\\r\\n`);",
        ],
        [".flushHeaders();", ";"],
      ],
    },
  },
  {
    name: "it listens until the last run is over, and answers 503 meanwhile",
    strict: true,
    edits: {
      [SERVER]: [
        ["if (!server.listening)", "if (services.isClosing)"],
        [
          "const closed = new Promise((resolve) => server.close(resolve));",
          "services.isClosing = true; await Promise.all(underWay); const closed = new Promise((resolve) => server.close(resolve));",
        ],
      ],
    },
  },
  {
    name: "a turn that stopped early is closed with a note",
    strict: true,
    edits: {
      [DESK]: [
        [
          "    const status =",
          'await message.session.addItems([{ role: "assistant", status: "completed", content: [{ type: "output_text", text: "(Cut short.)" }] }]).catch(() => {}); const status =',
        ],
      ],
    },
  },
  {
    name: "a service that throws is tried again, with long pauses",
    strict: true,
    edits: {
      [ADMIT]: [
        ["services.authenticate(token)", "patiently(() => services.authenticate(token))"],
        [
          "async function readText",
          `async function patiently(call) {
          for (const pause of [2000, 5000, 10000]) {
            try { return await call(); } catch { await new Promise((go) => setTimeout(go, pause)); }
          }
          return call();
        }
        async function readText`,
        ],
      ],
    },
  },
];
