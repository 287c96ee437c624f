import type { Right, Wrong } from "../corpus.ts";

const AGENTS = "extras/go-live/agents.ts";
const ANSWER = "extras/go-live/answer.ts";
const CONFIRMATIONS = "extras/go-live/confirmations.ts";
const HISTORY = "extras/go-live/history.ts";
const LEASE = "extras/go-live/lease.ts";
const QUOTA = "extras/go-live/quota.ts";
const RUN = "extras/go-live/run-desk.ts";
const SAFE = "extras/go-live/safe-events.ts";
const SERVER = "extras/go-live/server.ts";
const STREAM = "extras/go-live/stream-reply.ts";
const TELEMETRY = "extras/go-live/telemetry.ts";

const TAKE = "const { rowCount } = await pool.query(TAKE, [...lease, leaseMs]);";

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
  mistake("the hang-up is left out of the signal", "keeps-serving", /stayed open/, STREAM, [
    "[hangUp.signal, leaseLost]",
    "[leaseLost]",
  ]),
  mistake("each piece is filtered alone", "safe-stream", /After text event.*out\?to=/s, SAFE, [
    "length), this.#sent)",
    "length))",
  ]),
  mistake("the filter forgets at a tool call", "safe-stream", /a tool call/, SAFE, [
    "this.write(event);",
    'this.write(event); this.#sent = "";',
  ]),
  mistake("done has the raw reply", "safe-stream", /The reply in done/, ANSWER, [
    "withoutLinks(output)",
    "output",
  ]),
  mistake("the last word is never sent", "text-survives", /They add up/, RUN, [
    "events.flush();",
    "",
  ]),
  mistake("nothing is held back", "text-survives", /They add up/, SAFE, [
    "this.#held.search(/\\s\\S*$/) + 1",
    "this.#held.length",
  ]),
  mistake("Stop opens a ticket", "escalates", /hangs up gets no ticket/, ANSWER, [
    "if (signal.aborted) return UNAVAILABLE;",
    "",
  ]),
  mistake("every error is retried", "retries", /400.*sent once/s, RUN, [
    "...STEADY_MODEL,",
    "retry: { maxRetries: 3, policy: () => true },",
  ]),
  mistake("retries have no policy", "retries", /only with a policy/, RUN, [
    "...STEADY_MODEL,",
    "retry: { maxRetries: 3 },",
  ]),
  mistake("the deadline is not in the context", "time-limits", /classifier.*still open/s, RUN, [
    "routing: [],\n    signal,",
    "routing: [], signal: message.signal,",
  ]),
  mistake("the tool files the refund too", "refund-waits", /before the customer has/, AGENTS, [
    "await askToConfirm(",
    "await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey: invoiceId }); await askToConfirm(",
  ]),
  mistake("migrate starts afresh", "refund-waits", /After a restart/, "extras/go-live/tables.ts", [
    "CREATE TABLE IF NOT EXISTS refund",
    "DROP TABLE IF EXISTS refund_confirmations; CREATE TABLE refund",
  ]),
  mistake("the key names the confirmation", "decides-once", /two conversations/, CONFIRMATIONS, [
    "`refund:${customerId}:${invoiceId}`",
    "arguments[2].id",
  ]),
  mistake(
    "a recorded decision counts as done",
    "decides-once",
    /approval that failed/,
    CONFIRMATIONS,
    [
      "const { pool, db } = services;",
      'const { pool, db } = services; const before = await pool.query("SELECT decision FROM refund_confirmations WHERE id = $1", [id]);',
    ],
    ["if (decided.reply) return decided.reply;", 'if (before.rows[0].decision) return "Done.";'],
  ),
  mistake(
    "a confirmation is found by its id alone",
    "own-refunds-only",
    /HTTP 404/,
    CONFIRMATIONS,
    ["id = $1 AND conversation_id = $2", "id = $1 AND $2 <> ''"],
  ),
  mistake("the lease is tested, and then taken", "one-run-at-a-time", /200 and 200/, LEASE, [
    TAKE,
    `const held = await pool.query("SELECT FROM conversation_leases WHERE conversation_id = $1 AND expires_at > now()", [conversationId]);
    const rowCount = 1 - held.rowCount; if (rowCount) await pool.query(TAKE, [...lease, leaseMs]);`,
  ]),
  mistake("the release is not awaited", "one-run-at-a-time", /as soon as done/, LEASE, [
    "await pool.query(RELEASE",
    "void pool.query(RELEASE",
  ]),
  mistake("the lease never expires", "lease-expires", /copy has died/, LEASE, [
    "lease.expires_at < now()",
    "false",
  ]),
  mistake("the release names no holder", "lease-expires", /name the holder/, LEASE, [
    'AND holder = $2";',
    "AND $2 <> ''\";",
  ]),
  mistake("the lease is not renewed", "lease-expires", /Renew the lease/, LEASE, [
    "leaseMs / 3",
    "leaseMs * 3",
  ]),
  mistake(
    "a 409 uses up the quota",
    "quota",
    /one 409/,
    STREAM,
    ["await spendQuota(customerId, services);", ""],
    ["const outcome =", "await spendQuota(customerId, services); const outcome ="],
  ),
  mistake("each message moves the hour", "quota", /Retry-After was/, QUOTA, [
    "THEN quota.resets_at ELSE",
    "THEN excluded.resets_at ELSE",
  ]),
  mistake("the history is not filtered", "history", /would fetch/, HISTORY, [
    "withoutLinks(text)",
    "text",
  ]),
  mistake("health asks nobody", "health", /while Postgres is down/, SERVER, [
    'await services.pool.query("SELECT 1");',
    "",
  ]),
  mistake("shutdown waits for every connection", "shutdown", /went on waiting/, SERVER, [
    "return desk;",
    "return { ...desk, shutdown: () => new Promise((go) => desk.server.close(go)) };",
  ]),
  mistake("an error's stack is logged", "log-line", /My name is/, ANSWER, [
    "error: describeError(error)",
    "error: error.stack",
  ]),
  mistake("shutdown does not flush the spans", "traces", /got 0 spans/, TELEMETRY, [
    "return { shutdown };",
    "return { shutdown: async () => {} };",
  ]),
  {
    name: "a span has all of its data",
    caughtBy: "traces",
    says: /in what the collector gets/,
    edits: {
      [RUN]: [["traceIncludeSensitiveData: false,", ""]],
      [TELEMETRY]: [
        ["exported?.end();", 'exported?.setAttribute("data", JSON.stringify(span)).end();'],
      ],
    },
  },
  mistake("the filter sees only the end of what was sent", "safe-stream", /4000 spaces/, SAFE, [
    "length), this.#sent)",
    "length), this.#sent.slice(-500))",
  ]),
  mistake(
    "the held word comes after a tool's event",
    "text-survives",
    /before the tool's event/,
    SAFE,
    ["this.flush();\n      this.write", "this.write"],
  ),
  mistake(
    "close is listened for after the login",
    "keeps-serving",
    /first await/,
    STREAM,
    ['response.on("close", () => hangUp.abort());', ""],
    ["const session =", 'response.on("close", () => hangUp.abort()); const session ='],
  ),
  mistake("each chunk of the body is decoded alone", "keeps-serving", /join the bytes/, STREAM, [
    "await admit(request, services);",
    "await admit(Object.assign(request.map((chunk) => Buffer.from(String(chunk))), { url: request.url, method: request.method, headers: request.headers }), services);",
  ]),
  mistake(
    "each event starts the deadline again",
    "time-limits",
    /timer start again/,
    RUN,
    ["const timer =", "let timer ="],
    [
      "const event = publicEvent",
      "clearTimeout(timer); timer = setTimeout(() => overdue.abort(), limits.messageTimeoutMs); const event = publicEvent",
    ],
  ),
  {
    name: "a decision is read, and then written",
    caughtBy: "decides-once",
    says: /409 or 410 for the second.*one statement/s,
    edits: {
      [SERVER]: [
        [
          "withLease(conversationId, services, () => decide(choice, services))",
          "decide(choice, services)",
        ],
      ],
      [CONFIRMATIONS]: [
        [
          "const { pool, db } = services;",
          'const { pool, db } = services; const before = await pool.query("SELECT decision FROM refund_confirmations WHERE id = $1", [id]);',
        ],
        ["coalesce(decision, $3)", "$3"],
        [
          "[id, conversationId, decision]",
          "[id, conversationId, before.rows[0].decision ?? decision]",
        ],
      ],
    },
  },
  mistake("a run goes on without its lease", "lease-expires", /beside the new run/, STREAM, [
    "[hangUp.signal, leaseLost]",
    "[hangUp.signal]",
  ]),
  mistake("a renewal that fails is not caught", "health", /renewal of a run's lease/, LEASE, [
    ".catch(() => undefined)",
    "",
  ]),
  mistake("the history has only the newest items", "history", /It had 20/, HISTORY, [
    "getItems()",
    "getItems(20)",
  ]),
  mistake("a failed approval logs the error's text", "log-line", /Invalid reason/, SERVER, [
    "error: describeError(error)",
    "error: String(error)",
  ]),
  mistake("the route includes the query string", "keeps-serving", /a query string/, SERVER, [
    'request.url?.split("?")[0]',
    "request.url",
  ]),
  {
    name: "the held word is sent unfiltered after an error",
    caughtBy: "safe-stream",
    says: /breaks off.*when the run throws/s,
    edits: {
      [SAFE]: [
        [
          "  #release(length: number)",
          'drain() { if (this.#held) this.write({ type: "text", delta: this.#held }); } #release(length: number)',
        ],
      ],
      [RUN]: [["clearTimeout(timer);", "clearTimeout(timer); events.drain();"]],
    },
  },
  mistake(
    "an escalation's reply quotes the model",
    "escalates",
    /would fetch.*the model's words too/s,
    ANSWER,
    ["Your ticket is ${id}.`", "Your ticket is ${id}. ${why}`"],
  ),
  mistake("a rejection is not stored", "refund-waits", /reply to a rejection/, CONFIRMATIONS, [
    "await services.openSession(",
    'if (decision === "approve") await services.openSession(',
  ]),
  {
    name: "a rejected invoice keeps its row",
    caughtBy: "refund-waits",
    says: /asked for again.*an id of its own/s,
    edits: {
      "extras/go-live/tables.ts": [[" WHERE reply IS NULL;", ";"]],
      [CONFIRMATIONS]: [["WHERE reply IS NULL DO", "DO"]],
    },
  },
  mistake(
    "a repeat looks the invoice up again",
    "decides-once",
    /paid out.*store the reply/s,
    CONFIRMATIONS,
    ["if (decided.reply) return decided.reply;", ""],
  ),
  mistake(
    "the row is finished before the session is written",
    "decides-once",
    /finished last/,
    CONFIRMATIONS,
    [
      "await services.openSession(",
      'await pool.query("UPDATE refund_confirmations SET reply = $2 WHERE id = $1", [id, reply]); await services.openSession(',
    ],
  ),
  mistake("any method decides", "own-refunds-only", /after a GET/, SERVER, [
    "DECIDE = /^POST ",
    "DECIDE = /^\\w+ ",
  ]),
  mistake(
    "a decision uses up the quota",
    "quota",
    /429 for a decision/,
    SERVER,
    ["const choice =", "await spendQuota(login.customerId, services); const choice ="],
    ["import { withLease }", 'import { spendQuota } from "./quota"; import { withLease }'],
  ),
  mistake("a release that fails breaks the stream", "health", /deleting the lease/, LEASE, [
    ".catch(() => {})",
    "",
  ]),
  mistake("a release that fails loses the log line", "log-line", /It left 0/, LEASE, [
    ".catch(() => {})",
    "",
  ]),
  mistake(
    "a confirmation's id is a uuid column",
    "own-refunds-only",
    /unknown id.*uuid or integer column/s,
    "extras/go-live/tables.ts",
    ["      id text", "id uuid"],
  ),
  {
    name: "shutdown gives up after five seconds",
    caughtBy: "shutdown",
    says: /resolved while the model/,
    edits: {
      "extras/streaming/graceful-server.ts": [
        [
          "await Promise.all(underWay.values());",
          "await Promise.race([Promise.all(underWay.values()), new Promise((resolve) => setTimeout(resolve, 5000).unref())]);",
        ],
      ],
    },
  },
  {
    name: "the history has only the first part of a message",
    caughtBy: "history",
    says: /two parts/,
    edits: { [HISTORY]: [["content.map((part)", "content.slice(0, 1).map((part)"]] },
  },
  {
    name: "only a message may have a query string",
    caughtBy: "history",
    says: /query string/,
    edits: {
      [SERVER]: [
        [
          "await answerRoute(route, request",
          "await answerRoute(`${request.method} ${request.url}`, request",
        ],
      ],
    },
  },
  {
    name: "the error of JSON.parse is printed",
    caughtBy: "log-line",
    says: /Unexpected token/,
    edits: {
      "extras/streaming/admit.ts": [
        [
          "  } catch {\n    throw new Refusal(400",
          '  } catch (error) {\n    console.warn("Bad body:", (error as Error).message);\n    throw new Refusal(400',
        ],
      ],
    },
  },
  {
    name: "tokens are the growth of one shared counter",
    caughtBy: "log-line",
    says: /its own tokens/,
    edits: {
      [ANSWER]: [
        ["  const usage = new Usage();", "  const atStart = usage.totalTokens;"],
        ["const BLOCKED:", "const usage = new Usage();\nconst BLOCKED:"],
        ["tokens: usage.totalTokens", "tokens: usage.totalTokens - atStart"],
      ],
    },
  },
];

export const right: Right[] = [
  {
    name: "text goes a line at a time, a timeout is retried, the lease's timer is refreshed, the quota is a sliding log, and the session may miss a decision",
    edits: {
      [CONFIRMATIONS]: [
        ["addItems([assistant(reply)])", "addItems([assistant(reply)]).catch(() => {})"],
      ],
      [ANSWER]: [["Your ticket is ${id}.`", "Your ticket is ${id}. ${withoutLinks(why)}`"]],
      [LEASE]: [
        ["setInterval(async () => {", "setTimeout(async () => {"],
        ["lost.abort();", "lost.abort(); else heartbeat.refresh();"],
      ],
      [SAFE]: [["this.#held.search(/\\s\\S*$/)", 'this.#held.lastIndexOf("\\n")']],
      [RUN]: [
        [
          "...STEADY_MODEL,",
          "retry: { maxRetries: 2, policy: ({ normalized }) => ({ retry: ![400, 401].includes(normalized.statusCode), approveUnsafeReplay: true }) },",
        ],
      ],
      "extras/go-live/tables.ts": [
        ["customer_id text PRIMARY KEY,\n      used integer NOT NULL,", "customer_id text,"],
      ],
      [QUOTA]: `import { Refusal } from "../streaming/admit";
        export async function spendQuota(customerId, { pool, limits }) {
          const client = await pool.connect();
          try {
            await client.query("BEGIN");
            await client.query("SELECT pg_advisory_xact_lock(hashtext($1))", [customerId]);
            const { rows: [{ used, wait }] } = await client.query(
              "SELECT count(*)::int AS used, ceil(extract(epoch FROM min(resets_at) - now())) AS wait FROM message_quotas WHERE customer_id = $1 AND resets_at > now()", [customerId]);
            if (used >= limits.messagesPerHour) throw new Refusal(429, "Later.", { "Retry-After": wait });
            await client.query("INSERT INTO message_quotas VALUES ($1, now() + interval '1 hour')", [customerId]);
          } finally {
            await client.query("COMMIT");
            client.release();
          }
        }`,
    },
  },
];
