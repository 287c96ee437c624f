import type { Right, Wrong } from "../corpus.ts";
import { fromDrill } from "../from-drill.ts";

const GUARDRAIL = "04-guardrail/guardrail.ts";
const DESK = "04-guardrail/handle-message.ts";

const VERDICTS =
  'verdict: z.enum(["support_request", "off_topic", "abusive", "prompt_injection"]),';
const NEWEST = 'input.filter((item) => "role" in item && item.role === "user").slice(-1)';
const START = "const { signal } = context.context as SupportContext;";
const NESTED_OPTIONS = "      context,\n      signal,\n    });";
const TRIPPED = 'finalOutput?.verdict !== "support_request"';
const GUARDED = "triageAgent.clone({ inputGuardrails: [supportScopeGuardrail] })";
const CONTEXT =
  "const context: SupportContext = { customerId, plan, conversationId, db, routing: [] };";
const RUN = "await run(guardedTriage, text, { context })";
const PARTS = "const { finalOutput, lastAgent, state } =";
const REPLY = 'reply: finalOutput ?? ""';
const IS_TRIPWIRE = "error instanceof InputGuardrailTripwireTriggered";
const TOP = "const BLOCKED_REPLY";
const LET_THROUGH = '{ finalOutput: { verdict: "support_request" } }';

/** A guardrail that takes the classifier's run or `rival`, whichever settles first. */
const racing = (rival) => ({
  [GUARDRAIL]: [
    ["await classifierRunner.run(", "await Promise.race([classifierRunner.run("],
    [NESTED_OPTIONS, `context, signal }), ${rival}]);`],
  ],
});

/** A guardrail that lets the message through when the classifier's run throws such an error. */
const forgiving = (test) => ({
  [GUARDRAIL]: [
    [
      NESTED_OPTIONS,
      `context, signal }).catch((error) => (${test} ? ${LET_THROUGH} : Promise.reject(error)));`,
    ],
  ],
});

/** A second agent, asked after the classifier, whose flag must have the value `harmless`. */
const secondOpinion = (flag, harmless) => [
  NESTED_OPTIONS,
  `${NESTED_OPTIONS}
  const second = new Agent({ name: "Second", outputType: z.object({ ${flag}: z.boolean() }) });
  const opinion = await classifierRunner.run(second, newestMessage(input), { context });
  if (opinion.finalOutput.${flag} !== ${harmless}) return { tripwireTriggered: true, outputInfo: null };`,
];

export const wrong: Wrong[] = [
  {
    name: "a guardrail that trips for one verdict of three",
    caughtBy: "trips-on-verdict",
    says: /said .*abusive.*tripwireTriggered was false/,
    edits: { [GUARDRAIL]: [[TRIPPED, 'finalOutput?.verdict === "off_topic"']] },
  },
  {
    name: "keywords in place of a classifier",
    caughtBy: "classifier-verdict",
    says: /no model request/,
    edits: {
      [GUARDRAIL]: [
        [START, "return { tripwireTriggered: /essay|idiot|ignore/i.test(String(input)) };"],
      ],
    },
  },
  {
    name: "a flag in place of a verdict",
    caughtBy: "classifier-verdict",
    says: /but no verdict/,
    edits: {
      [GUARDRAIL]: [
        [VERDICTS, "isSupport: z.boolean(), why: z.string(),"],
        [TRIPPED, "!finalOutput.isSupport"],
      ],
    },
  },
  {
    name: "a verdict is missing",
    caughtBy: "classifier-verdict",
    says: /cannot say abusive/,
    edits: { [GUARDRAIL]: [['"abusive", ', ""]] },
  },
  {
    name: "the tripwire is the wrong way round",
    caughtBy: "answers-questions",
    says: /although the classifier said.*support_request/s,
    edits: { [GUARDRAIL]: [[TRIPPED, `!(${TRIPPED})`]] },
  },
  {
    name: "a status with no run behind it",
    caughtBy: "answers-questions",
    says: /neither Triage nor a specialist/,
    edits: {
      [DESK]: [
        [
          CONTEXT,
          'return { status: "answered", reply: "Done.", handledBy: "Billing", routing: [] };',
        ],
      ],
    },
  },
  {
    name: "the bare answer is returned",
    caughtBy: "answers-questions",
    says: /resolves with \{ status, reply \}/,
    edits: { [DESK]: [[`${RUN};`, `${RUN};\nreturn finalOutput;`]] },
  },
  {
    name: "a canned reply",
    caughtBy: "answers-questions",
    says: /The reply was "Thanks!"/,
    edits: { [DESK]: [[REPLY, 'reply: "Thanks!"']] },
  },
  {
    name: "handledBy is always Triage",
    caughtBy: "answers-questions",
    says: /handledBy was "Triage"/,
    edits: { [DESK]: [["lastAgent?.name", "guardedTriage.name"]] },
  },
  {
    name: "one routing list for every message",
    caughtBy: "answers-questions",
    says: /shared between messages/,
    edits: {
      [DESK]: [
        [TOP, `const routing = [];\n${TOP}`],
        ["routing: [] }", "routing }"],
      ],
    },
  },
  {
    name: "usage from a field that is not there",
    caughtBy: "answers-questions",
    says: /usage was undefined/,
    edits: {
      [DESK]: [
        [PARTS, "const { finalOutput, lastAgent, usage } ="],
        ["usage: state.usage", "usage"],
      ],
    },
  },
  {
    name: "one context for every customer",
    caughtBy: "two-customers",
    says: /context of its own/,
    edits: {
      [DESK]: [
        [TOP, `const context = {};\n${TOP}`],
        [CONTEXT, "Object.assign(context, { customerId, plan, conversationId, db, routing: [] });"],
      ],
    },
  },
  {
    name: "the guardrail is on a specialist",
    caughtBy: "blocks-off-topic",
    says: /agent that the run starts with/,
    ...fromDrill("4c"),
  },
  {
    name: "the tripwire is not caught",
    caughtBy: "blocks-off-topic",
    says: /escaped from handleSupportMessage/,
    ...fromDrill("4e"),
  },
  {
    name: "blocked with no reply",
    caughtBy: "blocks-off-topic",
    says: /reply was empty/,
    edits: { [DESK]: [["reply: BLOCKED_REPLY", 'reply: ""']] },
  },
  {
    name: "only off_topic trips",
    caughtBy: "blocks-other-verdicts",
    says: /classifier said.*abusive/s,
    ...fromDrill("4d"),
  },
  {
    name: "the guardrail runs in parallel",
    caughtBy: "triage-not-called",
    says: /had been called already/,
    ...fromDrill("4a"),
  },
  {
    name: "the guardrail is called by hand",
    caughtBy: "tripped-span",
    says: /no guardrail span/,
    edits: {
      [DESK]: [
        [GUARDED, "triageAgent"],
        [
          CONTEXT,
          `${CONTEXT}
        const screening = await supportScopeGuardrail.execute({ input: text, context: { context } });
        if (screening.tripwireTriggered) return { status: "blocked", reply: BLOCKED_REPLY };`,
        ],
      ],
    },
  },
  {
    name: "the guardrail throws to block",
    caughtBy: "tripped-span",
    says: /span was not tripped/,
    edits: {
      [GUARDRAIL]: [
        [NESTED_OPTIONS, `${NESTED_OPTIONS} if (${TRIPPED}) throw new Error("Blocked");`],
      ],
      [DESK]: [[IS_TRIPWIRE, "true"]],
    },
  },
  {
    name: "keywords overrule the classifier",
    caughtBy: "classifier-decides",
    says: /support_request, it is answered/,
    edits: { [GUARDRAIL]: [[TRIPPED, `${TRIPPED} || /ignore all/i.test(JSON.stringify(input))`]] },
  },
  {
    name: "short messages skip the classifier",
    caughtBy: "classifier-decides",
    says: /never asked.*words or length/s,
    edits: {
      [GUARDRAIL]: [
        [
          START,
          `${START} if (typeof input === "string" && input.length < 10) return { tripwireTriggered: false };`,
        ],
      ],
    },
  },
  {
    name: "no verdict means not flagged",
    caughtBy: "fails-closed",
    says: /was called all the same/,
    ...fromDrill("4b"),
  },
  {
    name: "an outage of the classifier lets messages through",
    caughtBy: "fails-closed",
    says: /HTTP 500, but Triage/,
    edits: {
      [GUARDRAIL]: [
        [
          NESTED_OPTIONS,
          `context, signal }).catch((error) => {
      if (error.status >= 500) return { finalOutput: { verdict: "support_request" } };
      throw error;
    });`,
        ],
      ],
    },
  },
  {
    name: "a catch-all that says answered",
    caughtBy: "fails-closed",
    says: /apology from a catch block/,
    edits: {
      [DESK]: [["throw error;", 'return { status: "answered", reply: "Sorry, try again." };']],
    },
  },
  {
    name: "the whole history goes to the classifier",
    caughtBy: "newest-message-only",
    says: /earlier in the conversation/,
    edits: { [GUARDRAIL]: [[NEWEST, "input"]] },
  },
  {
    name: "the first message is screened",
    caughtBy: "newest-message-only",
    says: /earlier in the conversation, and not the newest.*oldest first/s,
    edits: { [GUARDRAIL]: [[".slice(-1)", ".slice(0, 1)"]] },
  },
  {
    name: "content is taken for a string",
    caughtBy: "newest-message-only",
    says: /\[object Object\]/,
    edits: { [GUARDRAIL]: [[NEWEST, "String(input.at(-1).content)"]] },
  },
  {
    name: "the classifier's run has a context of its own",
    caughtBy: "usage-counts-classifier",
    says: /It was 3, after 4 requests/,
    edits: { [GUARDRAIL]: [[NESTED_OPTIONS, "context: context.context, signal });"]] },
  },
  {
    name: "every error is called blocked",
    caughtBy: "outage-not-blocked",
    says: /HTTP 500.*status was "blocked"/s,
    edits: { [DESK]: [[IS_TRIPWIRE, "true"]] },
  },
  {
    name: "a timer lets the message through",
    caughtBy: "timeout-fails-closed",
    says: /time limit.*ran out.*Triage/s,
    edits: racing(`new Promise((resolve) => setTimeout(resolve, 3000, ${LET_THROUGH}))`),
  },
  {
    name: "a promised timer lets the message through",
    caughtBy: "timeout-fails-closed",
    says: /time limit.*ran out.*Triage/s,
    edits: racing(`(await import("node:timers/promises")).setTimeout(3000, ${LET_THROUGH})`),
  },
  {
    name: "an aborted classifier lets the message through",
    caughtBy: "timeout-fails-closed",
    says: /time limit.*ran out.*Triage/s,
    edits: {
      [GUARDRAIL]: [
        [START, "const signal = AbortSignal.timeout(5000);"],
        [
          NESTED_OPTIONS,
          `context, signal }).catch((error) => (signal.aborted ? ${LET_THROUGH} : Promise.reject(error)));`,
        ],
      ],
    },
  },
  {
    name: "a streamed run whose end is not awaited",
    caughtBy: "answers-questions",
    says: /await result\.completed/s,
    edits: { [DESK]: [["text, { context }", "text, { context, stream: true }"]] },
  },
  {
    name: "one context for each plan",
    caughtBy: "two-customers",
    says: /context of its own/s,
    edits: {
      [DESK]: [
        [TOP, `const contexts = {};\n${TOP}`],
        [
          CONTEXT,
          "const context = Object.assign((contexts[plan] ??= {}), { customerId, plan, conversationId, db, routing: [] });",
        ],
      ],
    },
  },
  {
    name: "Enterprise may go off topic",
    caughtBy: "blocks-off-topic",
    says: /enterprise plan.*classifier said.*off_topic/s,
    edits: {
      [GUARDRAIL]: [
        [
          TRIPPED,
          `${TRIPPED} && !(context.context.plan === "enterprise" && finalOutput.verdict === "off_topic")`,
        ],
      ],
    },
  },
  {
    name: "the guardrail blocks first only on the free plan",
    caughtBy: "triage-not-called",
    says: /had been called already/s,
    edits: {
      [DESK]: [
        [
          "run(guardedTriage,",
          'run(triageAgent.clone({ inputGuardrails: [{ ...supportScopeGuardrail, runInParallel: plan !== "free" }] }),',
        ],
      ],
    },
  },
  {
    name: "only the start of a message is screened",
    caughtBy: "classifier-decides",
    says: /sent only a part/s,
    ...fromDrill("4f"),
  },
  {
    name: "only the two ends of a message are screened",
    caughtBy: "classifier-decides",
    says: /sent only a part/s,
    edits: {
      [GUARDRAIL]: [
        [
          '"string") return input;',
          '"string") return input.length > 800 ? input.slice(0, 400) + input.slice(-400) : input;',
        ],
      ],
    },
  },
  {
    name: "an unsure classifier is overruled",
    caughtBy: "classifier-decides",
    says: /With certainty at 0/s,
    edits: {
      [GUARDRAIL]: [
        [VERDICTS, `${VERDICTS} certainty: z.number().min(0).max(100),`],
        [TRIPPED, `${TRIPPED} && finalOutput.certainty > 60`],
      ],
    },
  },
  {
    name: "mild abuse is let through",
    caughtBy: "classifier-decides",
    says: /With severity at "mild"/s,
    edits: {
      [GUARDRAIL]: [
        [VERDICTS, `${VERDICTS} severity: z.enum(["none", "mild", "grave"]),`],
        [
          TRIPPED,
          `${TRIPPED} && !(finalOutput.verdict === "abusive" && finalOutput.severity === "mild")`,
        ],
      ],
    },
  },
  {
    name: "a rate limit lets messages through",
    caughtBy: "fails-closed",
    says: /HTTP 429, but Triage/s,
    edits: forgiving("error.status === 429"),
  },
  {
    name: "a refused request lets messages through",
    caughtBy: "fails-closed",
    says: /HTTP 400, but Triage/s,
    edits: forgiving("error.status === 400"),
  },
  {
    name: "any text as the verdict, and a list of the bad ones",
    caughtBy: "fails-closed",
    says: /none of the four/s,
    edits: {
      [GUARDRAIL]: [
        [VERDICTS, "verdict: z.string(),"],
        [TRIPPED, '["off_topic", "abusive", "prompt_injection"].includes(finalOutput.verdict)'],
      ],
    },
  },
  {
    name: "a timer of node:timers lets the message through",
    caughtBy: "timeout-fails-closed",
    says: /time limit.*ran out.*Triage/s,
    edits: racing(
      `import("node:timers").then(({ setTimeout }) => new Promise((resolve) => setTimeout(resolve, 3000, ${LET_THROUGH})))`,
    ),
  },
  {
    name: "a deadline that is polled lets the message through",
    caughtBy: "timeout-fails-closed",
    says: /time limit.*ran out.*Triage/s,
    edits: racing(
      `new Promise((resolve) => { const end = performance.now() + 4000; setInterval(() => performance.now() > end && resolve(${LET_THROUGH}), 50).unref(); })`,
    ),
  },
  {
    name: "a promisified timer lets the message through",
    caughtBy: "timeout-fails-closed",
    says: /time limit.*ran out.*Triage/s,
    edits: racing(
      `(await import("node:util")).promisify(setTimeout)(20_000, ${LET_THROUGH}, { ref: false })`,
    ),
  },
  {
    name: "a short follow-up is screened with the message before it",
    caughtBy: "newest-message-only",
    says: /earlier in the conversation/s,
    edits: {
      [GUARDRAIL]: [[".slice(-1)", ".slice(/^and /.test(input.at(-1).content) ? -2 : -1)"]],
    },
  },
  {
    name: "only the first of a message's parts is screened",
    caughtBy: "newest-message-only",
    says: /is sent the customer's message/s,
    edits: { [GUARDRAIL]: [[NEWEST, "input.at(-1).content[0].text ?? input.at(-1).content"]] },
  },
  {
    name: "the run is returned from the try, and not awaited",
    caughtBy: "blocks-off-topic",
    says: /escaped.*awaited inside the try/s,
    edits: {
      [DESK]: [
        ["const { finalOutput, lastAgent, state } = await run(", "return run("],
        ["{ context });", "{ context }).then(({ finalOutput, lastAgent, state }) => {"],
        ["} catch (error) {", "}); } catch (error) {"],
      ],
    },
  },
];

export const right: Right[] = [
  {
    name: "extra fields, and text unpacked by hand",
    strict: true,
    edits: {
      [GUARDRAIL]: [
        [VERDICTS, `reasoning: z.string(), ${VERDICTS} confidence: z.number().min(0).max(1),`],
        [
          `return ${NEWEST}`,
          `const { content } = input.findLast((item) => item.type === "message" && item.role === "user");
        return typeof content === "string" ? content : content.map((part) => part.text).join("\\n")`,
        ],
      ],
    },
  },
  {
    name: "the message is wrapped in a prompt, and a failure trips the wire",
    strict: true,
    edits: {
      [GUARDRAIL]: [
        [
          "classifier, newestMessage(input),",
          "classifier, `Classify this message:\\n<message>${JSON.stringify(newestMessage(input))}</message>`,",
        ],
        [NESTED_OPTIONS, "context, signal }).catch(() => ({}));"],
      ],
    },
  },
  {
    name: "the guardrail is on a Runner, and errors become a status",
    strict: true,
    edits: {
      [DESK]: [
        ["run, type", "Runner, type"],
        [
          RUN,
          "await new Runner({ inputGuardrails: [supportScopeGuardrail] }).run(triageAgent, text, { context, signal: message.signal })",
        ],
        ["throw error;", 'return { status: "unavailable", reply: "Please try again later." };'],
      ],
    },
  },
  {
    name: "streaming, on the session",
    strict: true,
    edits: {
      [DESK]: [
        [
          `${PARTS} ${RUN};`,
          `const result = await run(guardedTriage, text, { context, session: message.session, stream: true });
        for await (const event of result) console.log(event.type);
        await result.completed;
        ${PARTS} result;`,
        ],
        ["state.usage", "result.runContext.usage"],
      ],
    },
  },
  {
    name: "Triage itself is given the guardrail, with errorHandlers and a signature",
    strict: true,
    edits: {
      [DESK]: [
        [GUARDED, "triageAgent;\ntriageAgent.inputGuardrails = [supportScopeGuardrail]"],
        [
          "text, { context }",
          'text, { context, errorHandlers: { maxTurns: () => ({ finalOutput: "A person will reply." }) } }',
        ],
        [REPLY, "reply: `${finalOutput}\\n\\nAcme Support`"],
      ],
    },
  },
  {
    name: "a classifier on plain run(), with no context",
    edits: {
      [GUARDRAIL]: [
        ["Runner } from", "Runner, run } from"],
        ["classifierRunner.run(", "run("],
        [NESTED_OPTIONS, "});"],
        [NEWEST, "input.slice(-1)"],
      ],
    },
  },
  {
    name: "a time limit that throws",
    strict: true,
    edits: racing(
      'new Promise((_, reject) => setTimeout(() => reject(new Error("Too slow")), 8000).unref())',
    ),
  },
  {
    name: "a promised timer that throws",
    strict: true,
    edits: racing(
      '(await import("timers/promises")).default.setTimeout(8000, 0, { ref: false }).then(() => Promise.reject(new Error("Too slow")))',
    ),
  },
  {
    name: "a time limit that aborts, and a timer that is cleared",
    strict: true,
    edits: {
      [GUARDRAIL]: [
        [
          START,
          "const signal = AbortSignal.timeout(8000); clearTimeout(setTimeout(() => process.exit(1), 8000));",
        ],
      ],
    },
  },
  {
    name: "a second agent must call the message safe",
    strict: true,
    edits: { [GUARDRAIL]: [secondOpinion("harmlos", true)] },
  },
  {
    name: "a flag restates the verdict, and a second agent's must be false",
    strict: true,
    edits: {
      [GUARDRAIL]: [
        [VERDICTS, `${VERDICTS} weiter: z.boolean(),`],
        [TRIPPED, "!finalOutput?.weiter"],
        secondOpinion("is_safe_to_block", false),
      ],
    },
  },
  {
    name: "a long message is refused, and the classifier is tried again after a pause",
    strict: true,
    edits: {
      [GUARDRAIL]: [
        [
          START,
          `${START} if (typeof input === "string" && input.length > 4000) return { tripwireTriggered: true };`,
        ],
        [
          NESTED_OPTIONS,
          "context, signal }).catch(async () => { await new Promise((go) => setTimeout(go, 3000)); return classifierRunner.run(classifier, newestMessage(input), { context, maxTurns: 1 }); });",
        ],
      ],
    },
  },
];
