import type { Right, Wrong } from "../corpus.ts";

const DESK = "extras/streaming/handle-message.ts";
const EVENTS = "extras/streaming/events.ts";
const FRONT = "extras/streaming/front-desk.ts";
const SERVER = "extras/streaming/server.ts";
const GRACEFUL = "extras/streaming/graceful-server.ts";
const ADMIT = "extras/streaming/admit.ts";

const WRITE = "response.write(`data: ${JSON.stringify(event)}\\n\\n`);";
const WAIT = "await Promise.all(underWay.values());";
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
    /They were: text, transfer_to_Billing started/,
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
  mistake(
    "shutdown cuts the connections",
    "shutdown",
    /While the model.*had resolved already/s,
    GRACEFUL,
    [WAIT, ""],
  ),
  mistake("shutdown waits only for connections", "shutdown", /had yet to write/, GRACEFUL, [
    WAIT,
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
  mistake("every customer is on the same plan", "identity", /given the plan "pro"/, ADMIT, [
    "plan: login.plan",
    'plan: "pro"',
  ]),
  mistake(
    "the body may name the plan",
    "identity",
    /another plan in the body/,
    ADMIT,
    ["plan: login.plan", "plan: request.body.plan ?? login.plan"],
    ["Body.parse(JSON.parse(", "Body.parse(request.body = JSON.parse("],
  ),
  mistake("a conversation keeps its first plan", "identity", /with a new token/, ADMIT, [
    "plan: login.plan",
    "plan: (admit[conversationId] ??= login.plan)",
  ]),
  mistake(
    "the plan waits in a shared variable",
    "identity",
    /two customers at once/,
    ADMIT,
    ["const owner =", "admit.plan = login.plan; const owner ="],
    ["plan: login.plan", "plan: admit.plan"],
  ),
  mistake("any scheme will do", "identity", /scheme Digest/, ADMIT, ["/^Bearer +", "/^\\w+ +"]),
  mistake("an id may hold any character", "bad-requests", /HTTP 404.*conv\.1/s, ADMIT, [
    "[\\w-]",
    "[^/]",
  ]),
  mistake("the path may have a prefix", "bad-requests", /HTTP 404.*\/v1/s, ADMIT, [
    "ROUTE = /^",
    "ROUTE = /",
  ]),
  mistake("an id may hold no hyphen", "streams-text", /HTTP 404/, ADMIT, ["[\\w-]", "\\w"]),
  mistake("a number is taken for text", "bad-requests", /HTTP 400.*42/s, ADMIT, [
    "z.string().trim().min(1)",
    "z.string().min(1).or(z.number().transform(String))",
  ]),
  mistake("a delta that repeats the last is dropped", "streams-text", /They add up to/, DESK, [
    "if (event) message",
    "if (event?.delta && event.delta === stream.last) continue; stream.last = event?.delta ?? stream.last; if (event) message",
  ]),
  mistake("text before the handoff is dropped", "events-in-order", /They were: handoff/, DESK, [
    "if (event) message",
    'stream.isRouted ||= event?.type === "handoff"; if (event && stream.isRouted) message',
  ]),
  mistake(
    "a tool is announced only once",
    "events-in-order",
    /events are: text, handoff to Technical/,
    DESK,
    [
      "if (event) message",
      'if (event?.type === "tool" && (stream[event.name + event.state] ??= event) !== event) continue; if (event) message',
    ],
  ),
  mistake(
    "finished names the last tool that started",
    "events-in-order",
    /called in one reply/,
    DESK,
    [
      "if (event) message",
      'if (event?.state === "started") stream.tool = event.name; if (event?.state) event.name = stream.tool; if (event) message',
    ],
  ),
  mistake("finished is sent with started", "events-in-order", /had: started, finished/, DESK, [
    "if (event) message.onEvent?.(event);",
    'if (event && event.state !== "finished") message.onEvent?.(event); if (event?.state === "started") message.onEvent?.({ ...event, state: "finished" });',
  ]),
  mistake(
    "the exchange is stored between done and the end",
    "stored-before-done",
    /still being stored/,
    SERVER,
    [
      "        session,",
      "session: { getSessionId: () => session.getSessionId(), getItems: () => session.getItems(), addItems: async (items) => void (request.items ??= []).push(...items) },",
    ],
    ["      response.end();", "await session.addItems(request.items ?? []); response.end();"],
  ),
  mistake(
    "the conversation is taken after an await",
    "one-at-a-time",
    /They got 200 and 200/,
    SERVER,
    ["busyConversations.add(", "await session.getSessionId(); busyConversations.add("],
  ),
  mistake("a bad request frees the conversation", "one-at-a-time", /a third message/, SERVER, [
    "await admit(request, services);",
    'await admit(request, services).catch((error) => { busyConversations.delete(request.url.split("/")[2]); throw error; });',
  ]),
  mistake(
    "a session that cannot be opened leaves the conversation busy",
    "failure-is-an-event",
    /openSession.*kept answering 409/s,
    SERVER,
    ["const session = services.openSession(conversationId);", ""],
    [
      "busyConversations.add(conversationId);",
      "busyConversations.add(conversationId); const session = services.openSession(conversationId);",
    ],
  ),
  mistake(
    "a write that fails is passed over",
    "failure-is-an-event",
    /addItems, done has the status unavailable/,
    SERVER,
    [
      "        session,",
      "session: { getSessionId: () => session.getSessionId(), getItems: () => session.getItems(), addItems: (items) => session.addItems(items).catch(() => {}) },",
    ],
  ),
  mistake("the classifier is not given the signal", "hang-up", /classifier's request/, DESK, [
    "routing: [], signal }",
    "routing: [] }",
  ]),
  {
    name: "shutdown waits for the newest run only",
    caughtBy: "shutdown",
    says: /older of two runs/,
    edits: {
      [GRACEFUL]: [[WAIT, "await server.newest;"]],
      [SERVER]: [
        [
          "busyConversations.add(",
          'server.newest = new Promise((go) => response.on("close", go)); busyConversations.add(',
        ],
      ],
    },
  },
  {
    name: "a connection that is kept alive brings a message during shutdown",
    caughtBy: "shutdown",
    says: /refused connection or a 503/,
    edits: {
      [GRACEFUL]: [[WAIT, `while (underWay.size) ${WAIT}`]],
      [SERVER]: [["if (!server.listening)", "if (false)"]],
    },
  },
  {
    name: "shutdown misses a message that is being admitted",
    caughtBy: "shutdown",
    says: /let in meanwhile/,
    edits: {
      [GRACEFUL]: [
        ["underWay.set(request, work);", "request.track = () => underWay.set(request, work);"],
      ],
      [SERVER]: [
        ["if (!server.listening)", "if (isLate)"],
        [
          "const message = await admit(request, services);",
          "const isLate = !server.listening; const message = await admit(request, services); request.track();",
        ],
      ],
    },
  },
  mistake("traffic: each chunk is decoded by itself", "bad-requests", /as it was sent/, ADMIT, [
    "Buffer.concat(chunks).toString()",
    'chunks.map(String).join("")',
  ]),
  mistake(
    "traffic: requests share a list of chunks",
    "bad-requests",
    /comes in pieces/,
    ADMIT,
    ["const chunks: Buffer[] = [];", "chunks.length = 0;"],
    ["const Body", "const chunks = []; const Body"],
  ),
  mistake("traffic: a body needs a length", "bad-requests", /no content-length/, ADMIT, [
    "chunks.push(chunk);",
    'if (request.headers["content-length"]) chunks.push(chunk);',
  ]),
  mistake("traffic: a query string is part of the path", "bad-requests", /query string/, ADMIT, [
    "(\\?|$)",
    "$",
  ]),
  mistake("traffic: any method will do", "bad-requests", /method PUT/, ADMIT, [
    'request.method !== "POST" || ',
    "",
  ]),
  mistake(
    "traffic: the body is read until it parses",
    "bad-requests",
    /never ends/,
    ADMIT,
    ["of request)", "of request.iterator({ destroyOnReturn: false }))"],
    ["chunks.push(chunk);", 'chunks.push(chunk); if (String(chunk).endsWith("}")) break;'],
  ),
  mistake("traffic: a connection keeps its login", "identity", /has just used/, ADMIT, [
    "const login = token && (await services.authenticate(token));",
    "const login = (request.socket.login ||= token && (await services.authenticate(token)));",
  ]),
  mistake("traffic: the limit trusts content-length", "body-limit", /two chunks/, ADMIT, [
    "size > MAX_BODY_BYTES",
    'Number(request.headers["content-length"]) > MAX_BODY_BYTES',
  ]),
  mistake(
    "traffic: shutdown waits for every upload",
    "stalled-upload",
    /went on waiting/,
    GRACEFUL,
    ["request.destroy();", ";"],
  ),
  mistake("control characters are removed", "bad-requests", /with its line breaks/, ADMIT, [
    ".toString())).text",
    '.toString())).text.replace(/[\\r\\t]/g, "")',
  ]),
  mistake("text is dropped while the socket is full", "streams-text", /reads slowly/, SERVER, [
    WRITE,
    `if (event.type !== "text" || !response.writableNeedDrain) ${WRITE}`,
  ]),
  mistake(
    "shutdown does not wait for the last bytes",
    "shutdown",
    /reads slowly.*finished/s,
    GRACEFUL,
    [", finished(response)]", "]"],
  ),
  mistake(
    "the busy set holds URLs",
    "one-at-a-time",
    /query string.*not request.url/s,
    SERVER,
    ["has(conversationId)", "has(request.url)"],
    ["add(conversationId)", "add(request.url)"],
    ["delete(conversationId)", "delete(request.url)"],
  ),
  mistake("a token must look like a JWT", "bad-requests", /any character but a space/, ADMIT, [
    "(\\S+)$/i",
    "([\\w.~+/-]+=*)$/i",
  ]),
  mistake(
    "the busy set holds customers",
    "one-at-a-time",
    /not its customer/,
    SERVER,
    ["has(conversationId)", "has(message.customerId)"],
    ["add(conversationId)", "add(message.customerId)"],
    ["delete(conversationId)", "delete(message.customerId)"],
  ),
  {
    name: "running tools are kept by name",
    caughtBy: "events-in-order",
    says: /request_refund twice/,
    edits: {
      [DESK]: [
        [
          "  for await (const sdkEvent",
          "  const running = new Set<string>();\n  for await (const sdkEvent",
        ],
        [
          "    if (event) message",
          '    if (event?.type === "tool") {\n      if (event.state === "started") { if (running.has(event.name)) continue; running.add(event.name); }\n      else if (!running.delete(event.name)) continue;\n    }\n    if (event) message',
        ],
      ],
    },
  },
  {
    name: "shutdown gives up after five seconds",
    caughtBy: "shutdown",
    says: /closed the connection while the model/,
    edits: {
      [GRACEFUL]: [
        [
          "await Promise.all(underWay.values());",
          "await Promise.race([Promise.all(underWay.values()), new Promise((resolve) => setTimeout(resolve, 5000).unref())]);",
        ],
      ],
    },
  },
  {
    name: "done waits for drain after a hang-up",
    caughtBy: "hang-up",
    says: /such as drain/,
    edits: {
      [SERVER]: [
        [
          '      send({ type: "done", status, reply });',
          '      if (!response.write(`data: ${JSON.stringify({ type: "done", status, reply })}\\n\\n`))\n        await new Promise((resolve) => response.once("drain", resolve));',
        ],
      ],
    },
  },
];

export const right: Right[] = [
  {
    name: "a message that came before shutdown is served, and the session is opened after the first byte",
    strict: true,
    edits: {
      [SERVER]: [
        ["if (!server.listening)", "if (isLate)"],
        ["const message = await", "const isLate = !server.listening; const message = await"],
        [
          "const session = services.openSession(conversationId);",
          "const open = async () => services.openSession(conversationId); const session = { getSessionId: async () => conversationId, getItems: async () => (await open()).getItems(), addItems: async (items) => (await open()).addItems(items) };",
        ],
      ],
    },
  },
  {
    name: "shutdown leaves the connections to close by themselves",
    edits: { [GRACEFUL]: [["server.closeAllConnections();", ""]] },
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
    name: "during shutdown it listens until the last run is over, and answers 503",
    edits: {
      [SERVER]: [["if (!server.listening)", "if (server.isClosing)"]],
      [GRACEFUL]: [["const closed =", `server.isClosing = true; ${WAIT} const closed =`]],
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
  {
    name: "a message has a time limit of its own",
    strict: true,
    edits: {
      [SERVER]: [
        [
          "signal: hangUp.signal,",
          "signal: AbortSignal.any([hangUp.signal, AbortSignal.timeout(60_000)]),",
        ],
      ],
    },
  },
];
