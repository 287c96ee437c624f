import type { Right, Wrong } from "../corpus.ts";

const DESK = "extras/run-control/desk.ts";
const LIMITS = "extras/run-control/limits.ts";
const LIVE = "extras/run-control/live-run.ts";
const SETTLE = "extras/run-control/settle.ts";
const BRIEFING = "extras/run-control/briefing.ts";

const HANDBOOK = "return context.request.handbook;";
const WRAPPED_SESSION = "withoutBriefings(request.session)";
const FILTER = `async callModelInputFilter(call) {
      const modelData = await withinBudget(call);
      return { ...modelData, input: withBriefing(modelData.input, context) };
    },`;
const READ_STREAM =
  'for await (const delta of stream.toTextStream()) request.onEvent?.({ type: "text", delta });';
const SETTLE_CALL = "if (rows[0]) await onSettle(rows[0]);";

export const wrong: Wrong[] = [
  {
    name: "the model key is looked up with in",
    caughtBy: "bad-limits",
    says: /constructor/,
    edits: {
      [LIMITS]: [["z.enum(Object.keys(MODELS))", "z.string().refine((key) => key in MODELS)"]],
    },
  },
  {
    name: "a caller can raise the turn cap",
    caughtBy: "turn-cap",
    says: /6 turns.*It got 8/s,
    edits: { [LIMITS]: [["Math.min(data.maxTurns, DEFAULT_LIMITS.maxTurns)", "data.maxTurns"]] },
  },
  {
    name: "the researcher has no gate",
    caughtBy: "token-budget",
    says: /researcher called the model after/,
    edits: { [DESK]: [["runOptions: { callModelInputFilter: withinBudget },", ""]] },
  },
  {
    name: "the plan comes before the handbook",
    caughtBy: "instructions",
    says: /had 0 cached tokens/,
    edits: { [LIMITS]: [[HANDBOOK, "return context.plan + context.request.handbook;"]] },
  },
  {
    name: "a filter adds the note as an item",
    caughtBy: "note",
    says: /note was stored/,
    edits: { [LIVE]: [[WRAPPED_SESSION, "request.session"]] },
  },
  {
    name: "the stable part comes first, with no breakpoint after it",
    caughtBy: "cache-breakpoint",
    says: /had 0 cached tokens.*1\.25 times/s,
    edits: { [BRIEFING]: [["[...opening, ", "["]] },
  },
  {
    name: "a breakpoint for every model",
    caughtBy: "instructions",
    says: /not supported on this model/,
    edits: { [BRIEFING]: [['context.limits.model === "legacy" ? [] : ', ""]] },
  },
  {
    name: "deltas are trimmed",
    caughtBy: "live-events",
    says: /add up to the reply/,
    edits: { [LIVE]: [['"text", delta }', '"text", delta: delta.trim() }']] },
  },
  {
    name: "deltas are kept until the end",
    caughtBy: "live-events",
    says: /held there, and none came/,
    edits: { [LIVE]: [[READ_STREAM, `await stream.completed;\n${READ_STREAM}`]] },
  },
  {
    name: "a stopped stream counts as done",
    caughtBy: "stop",
    says: /"stopped".*It was "done"/s,
    edits: { [LIVE]: [["signal?.throwIfAborted();", ""]] },
  },
  {
    name: "the classifier's run has no signal",
    caughtBy: "stop",
    says: /classifier's request was left open/,
    edits: { [DESK]: [["      signal,\n", ""]] },
  },
  {
    name: "a SELECT in place of the index",
    caughtBy: "one-run",
    says: /"done" and "done"/,
    edits: {
      [SETTLE]: [
        ["CREATE UNIQUE INDEX", "CREATE INDEX"],
        [
          "  const inserted =",
          `const active = await pool.query("SELECT FROM runs WHERE conversation_id = $1 AND status = 'running'", [conversationId]);
       if (active.rowCount) throw new RunRefused("conversation-busy", "Busy.");
       const inserted =`,
        ],
      ],
    },
  },
  {
    name: "only a finished run is settled",
    caughtBy: "settles-once",
    says: /is blocked.*called 0 times/s,
    edits: {
      [SETTLE]: [[SETTLE_CALL, 'if (rows[0]?.status === "done") await onSettle(rows[0]);']],
    },
  },
  {
    name: "the run's own claim has no condition",
    caughtBy: "sweep",
    says: /swept and then finishes.*2 times/s,
    edits: { [SETTLE]: [["AND status = 'running' RETURNING", "RETURNING"]] },
  },
  {
    name: "a turn cap of 0 is taken for none",
    caughtBy: "turn-cap",
    says: /maxTurns: 0.*It got 6.*taken for no cap/s,
    edits: { [LIMITS]: [["Math.min(data.maxTurns,", "Math.min(data.maxTurns || Infinity,"]] },
  },
  {
    name: "the stream is neither read nor awaited",
    caughtBy: "endings",
    says: /await its `completed`/s,
    edits: {
      [LIVE]: [
        [
          'for await (const delta of stream.toTextStream()) request.onEvent?.({ type: "text", delta });',
          '(async () => { for await (const delta of stream.toTextStream()) request.onEvent?.({ type: "text", delta }); })().catch(() => {});',
        ],
        ["await stream.completed;", ""],
      ],
    },
  },
  {
    name: "a guardrail's own error counts as blocked",
    caughtBy: "endings",
    says: /classifier's request gets HTTP 500.*blocked/s,
    edits: {
      [LIVE]: [
        [
          "return statusFor(error.error);",
          'return error.error instanceof BudgetSpent ? "limited" : "blocked";',
        ],
      ],
    },
  },
  {
    name: "a run that failed stays live",
    caughtBy: "endings",
    says: /stop still found it/s,
    edits: {
      [LIVE]: [
        ["if (controllers.get(conversationId) === controller)", "if (signal.aborted || isDone)"],
        ["  controllers.set(", "let isDone = false;\ncontrollers.set("],
        ['return { status: "done",', 'isDone = true;\nreturn { status: "done",'],
      ],
    },
  },
  {
    name: "the hook is not awaited",
    caughtBy: "settles-once",
    says: /called 0 times/s,
    edits: {
      [SETTLE]: [["if (rows[0]) await onSettle(rows[0]);", "if (rows[0]) void onSettle(rows[0]);"]],
    },
  },
  {
    name: "a checkpoint is no sign of life",
    caughtBy: "sweep",
    says: /just made a model call/s,
    edits: { [SETTLE]: [[", seen_at = now()", ""]] },
  },
  {
    name: "staleMs is read as seconds",
    caughtBy: "sweep",
    says: /read as milliseconds/s,
    edits: { [SETTLE]: [["'1 millisecond'", "'1 second'"]] },
  },
  {
    name: "a sweep takes one run",
    caughtBy: "sweep",
    says: /two silent runs/s,
    edits: {
      [SETTLE]: [["return;\n    await onSettle(rows[0]);", "return;\nreturn onSettle(rows[0]);"]],
    },
  },
  {
    name: "a checkpoint revives a swept run",
    caughtBy: "sweep",
    says: /swept and then finishes.*2 times/s,
    edits: {
      [SETTLE]: [
        [
          "seen_at = now() WHERE run_id = $1 AND status = 'running'",
          "seen_at = now(), status = 'running' WHERE run_id = $1",
        ],
      ],
    },
  },
  {
    name: "the run looks before it claims",
    caughtBy: "sweep",
    says: /just as a run settles.*2 times/s,
    edits: {
      [SETTLE]: [
        ["AND status = 'running' RETURNING", "RETURNING"],
        [
          "  // The claim.",
          "const active = await pool.query(`SELECT FROM runs WHERE run_id = $1 AND status = 'running'`, [request.runId]);\nif (!active.rowCount) return outcome;\n// The claim.",
        ],
      ],
    },
  },
];

export const right: Right[] = [
  {
    name: "all that varies is in the instructions, raw events, and the outcome given to the hook",
    edits: {
      [LIMITS]: [
        [
          HANDBOOK,
          'return [context.request.handbook, context.plan, context.request.note, tokensLeft(context)].join("\\n");',
        ],
      ],
      [LIVE]: [
        [FILTER, "callModelInputFilter: withinBudget,"],
        [WRAPPED_SESSION, "request.session"],
        [
          READ_STREAM,
          `for await (const { data } of stream) {
          if (data?.type === "output_text_delta") request.onEvent?.({ type: "text", delta: data.delta });
        }`,
        ],
      ],
      [SETTLE]: [
        [SETTLE_CALL, "if (rows[0]) await onSettle({ runId: request.runId, ...outcome });"],
      ],
    },
  },
  {
    name: "the gate is the Runner's, and the sweep claims all rows at once",
    strict: true,
    edits: {
      [SETTLE]: [
        ["run_id = (", "run_id IN ("],
        ["LIMIT 1 FOR UPDATE", "FOR UPDATE"],
        [
          "return;\n    await onSettle(rows[0]);",
          "return;\nawait Promise.all(rows.map((row) => onSettle(row)));",
        ],
      ],
      [LIVE]: [
        [FILTER, ""],
        ["new Runner({", `new Runner({ ${FILTER}`],
      ],
    },
  },
  {
    name: "the stream is read to its end, which is the run's",
    edits: { [LIVE]: [["await stream.completed;", ""]] },
  },
];
