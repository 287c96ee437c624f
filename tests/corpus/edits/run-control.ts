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
    says: /is stopped.*called 0 times/s,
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
];
