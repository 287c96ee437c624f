import type { Right, Wrong } from "../corpus.ts";

const GUARDS = "extras/leak-guards/guardrails.ts";
const DESK = "extras/leak-guards/handle-message.ts";
const ON_RUNNER = "outputGuardrails: [noSecretInReply],";
const TRIAGE = "triageAgent.clone({";
const RUN = "await runner.run(triage, text, { context, session, signal });";

export const wrong: Wrong[] = [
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
          `${RUN} if (/sk-/.test(result.finalOutput)) return { status: "blocked", reply: "No." };`,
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
