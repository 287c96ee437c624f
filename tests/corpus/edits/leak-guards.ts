import type { Right, Wrong } from "../corpus.ts";

const GUARDS = "extras/leak-guards/guardrails.ts";
const DESK = "extras/leak-guards/handle-message.ts";
const ON_RUNNER = "outputGuardrails: [noSecretInReply],";
const TRIAGE = "triageAgent.clone({";
const RUN = "await runner.run(triage, text, { context, session, signal });";

export const wrong: Wrong[] = [
  {
    name: "any line that mentions INTERNAL: is dropped",
    caughtBy: "hides-internal-notes",
    says: /only the lines that start with exactly/,
    edits: {
      "extras/leak-guards/guardrails.ts": [
        ['line.startsWith("INTERNAL:")', 'line.includes("INTERNAL:")'],
      ],
    },
  },
  {
    name: "any long token is a secret",
    caughtBy: "clean-replies",
    says: /status was "blocked"/,
    edits: { [GUARDS]: [["/\\bsk-[\\w-]{20,}/", "/\\w+_\\w{8,}/"]] },
  },
  {
    name: "the output guardrail is on Triage",
    caughtBy: "stops-secrets",
    says: /reached the customer/,
    edits: {
      [DESK]: [
        [ON_RUNNER, ""],
        [TRIAGE, TRIAGE + ON_RUNNER],
      ],
    },
  },
  {
    name: "a card number is known only with spaces",
    caughtBy: "stops-secrets",
    says: /match this shape/,
    edits: { [GUARDS]: [["[ -]?", " "]] },
  },
  {
    name: "the reply is searched after the run",
    caughtBy: "not-stored",
    says: /It was stored/,
    edits: {
      [DESK]: [
        [ON_RUNNER, ""],
        [
          RUN,
          `${RUN} if (/sk-|\\d{4} \\d{4} /.test(result.finalOutput)) return { status: "blocked", reply: "No." };`,
        ],
      ],
    },
  },
  {
    name: "the ticket's guard is on its output",
    caughtBy: "refuses-ticket",
    says: /It got "/,
    edits: {
      [DESK]: [
        ["inputGuardrails: [noSecretInArguments]", "outputGuardrails: [noSecretInArguments]"],
      ],
    },
  },
  {
    name: "the whole summary is rejected",
    caughtBy: "hides-internal-notes",
    says: /rest was lost too/,
    edits: { [GUARDS]: [['rejectContent(kept.join("\\n"))', 'rejectContent("Withheld.")']] },
  },
  {
    name: "only the first note is dropped",
    caughtBy: "hides-internal-notes",
    says: /was sent an internal note/,
    edits: { [GUARDS]: [['kept.join("\\n")', 'String(output).replace(/INTERNAL:.*/, "")']] },
  },
  {
    name: "any twelve digits are a card",
    caughtBy: "clean-replies",
    says: /no secret in it is passed on/s,
    edits: { [GUARDS]: [["{3}\\b/", "{2,3}\\b/"]] },
  },
  {
    name: "a pattern that keeps its place",
    caughtBy: "stops-secrets",
    says: /at the very start.*reached the customer/s,
    edits: { [GUARDS]: [["{20,}/;", "{20,}/g;"]] },
  },
  {
    name: "a key needs 21 characters",
    caughtBy: "stops-secrets",
    says: /key of 20 characters/s,
    edits: { [GUARDS]: [["{20,}", "{21,}"]] },
  },
  {
    name: "only the start of a reply is searched",
    caughtBy: "stops-secrets",
    says: /end of a long text/s,
    edits: { [GUARDS]: [["holdsSecret(agentOutput)", "holdsSecret(agentOutput.slice(0, 4000))"]] },
  },
  {
    name: "the session is emptied after a leak",
    caughtBy: "not-stored",
    says: /was gone/s,
    edits: {
      [DESK]: [
        [
          'return { status: "blocked", reply: WITHHELD_REPLY };',
          'await session.clearSession();\nreturn { status: "blocked", reply: WITHHELD_REPLY };',
        ],
      ],
    },
  },
  {
    name: "the arguments are searched as JSON",
    caughtBy: "refuses-ticket",
    says: /start of a line.*parsed text/s,
    edits: { [GUARDS]: [['values.join("\\n")', "toolCall.arguments"]] },
  },
  {
    name: "a note is known by the line break before it",
    caughtBy: "hides-internal-notes",
    says: /was sent an internal note/s,
    edits: { [GUARDS]: [['kept.join("\\n")', 'String(output).replace(/\\nINTERNAL:.*/g, "")']] },
  },
  {
    name: "any line that speaks of internal things is dropped",
    caughtBy: "hides-internal-notes",
    says: /lacked .Internal tools/s,
    edits: { [GUARDS]: [['line.startsWith("INTERNAL:")', "/^internal/i.test(line)"]] },
  },
  {
    name: "a summary of nothing but notes is let through",
    caughtBy: "hides-internal-notes",
    says: /was sent an internal note/s,
    edits: { [GUARDS]: [["kept.length < lines.length", "kept.length > 0"]] },
  },
];

export const right: Right[] = [
  {
    name: "the output guardrail on each specialist",
    edits: {
      [DESK]: [
        [ON_RUNNER, ""],
        ["billingAgent.clone({", `billingAgent.clone({ ${ON_RUNNER}`],
        ["      : route,", `      : route.clone({ agent: route.agent.clone({ ${ON_RUNNER} }) }),`],
      ],
    },
  },
];
