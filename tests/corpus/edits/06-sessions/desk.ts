import type { Right, Wrong } from "../../corpus.ts";
import { fromDrill } from "../../from-drill.ts";

const desk = (...changes) => ({ "06-sessions/handle-message.ts": changes });

const SESSION = "      session,\n";
const CALLBACK = "sessionInputCallback: trimHistory,";
const PARTS = "const { finalOutput, lastAgent, state } =";
const WITH_HISTORY = "const { finalOutput, lastAgent, state, history } =";
const RUN = `${PARTS} await runner.run(guardedTriage, text, {`;
const RETURN = '    return {\n      status: "answered",';
const BLOCKED = 'return { status: "blocked"';
const TOP = "const BLOCKED_REPLY";
const SPLIT = `const newest = input.findLastIndex((item) => item.role === "user");`;

export const wrong: Wrong[] = [
  {
    name: "the session is not used",
    caughtBy: "uses-session",
    says: /still empty/,
    ...fromDrill("6b"),
  },
  {
    name: "the desk keeps a history of its own, and only writes to the session",
    caughtBy: "uses-session",
    says: /did not reach the model/,
    edits: desk(
      [TOP, `const histories = new Map();\n${TOP}`],
      [SESSION, ""],
      [
        RUN,
        `const past = histories.get(conversationId) ?? [];
        ${WITH_HISTORY} await runner.run(guardedTriage, trimHistory(past, [{ role: "user", content: text }]), {`,
      ],
      [
        RETURN,
        `histories.set(conversationId, history); await session.addItems(history.slice(past.length));\n${RETURN}`,
      ],
    ),
  },
  {
    name: "result.history and a session together",
    caughtBy: "uses-session",
    says: /with the message 2 times/,
    edits: desk([PARTS, WITH_HISTORY], [RETURN, `await session.addItems(history);\n${RETURN}`]),
  },
  {
    name: "the stored history is also passed as input",
    caughtBy: "uses-session",
    says: /Duplicate item/,
    ...fromDrill("6c"),
  },
  {
    name: "trimHistory is never wired in",
    caughtBy: "history-budget",
    says: /Does trimHistory choose what this run sends/,
    ...fromDrill("6e"),
  },
  {
    name: "old history moves into the instructions",
    caughtBy: "history-budget",
    says: /same in the instructions/,
    edits: desk([
      CALLBACK,
      `callModelInputFilter: ({ modelData: { input, instructions } }) => {
        ${SPLIT}
        const past = input.slice(0, newest).map((item) => item.content?.[0]?.text ?? item.content ?? item.output?.text);
        return { input: input.slice(newest), instructions: instructions + past.join("\\n") };
      },`,
    ]),
  },
  {
    name: "trimming deletes from storage",
    caughtBy: "history-budget",
    says: /The session lost .*message 1 /s,
    edits: desk([
      RUN,
      `const kept = trimHistory(await session.getItems(), []);
      await session.clearSession();
      await session.addItems(kept);
      ${RUN}`,
    ]),
  },
  {
    name: "old tool items are deleted from storage",
    caughtBy: "history-budget",
    says: /The session lost .*function_call/s,
    edits: desk([
      RUN,
      `const stored = await session.getItems();
      await session.clearSession();
      await session.addItems(stored.filter((item, index) => item.role || index >= stored.length - 18));
      ${RUN}`,
    ]),
  },
  {
    name: "all history is folded into one message",
    caughtBy: "history-budget",
    says: /1 earlier item/,
    edits: desk([
      CALLBACK,
      `callModelInputFilter: ({ modelData: { input, instructions } }) => {
        ${SPLIT}
        return { instructions, input: [{ role: "user", content: JSON.stringify(input.slice(0, newest)) }, ...input.slice(newest)] };
      },`,
    ]),
  },
  {
    name: "a long conversation is forgotten whole",
    caughtBy: "history-budget",
    says: /No request held message \d/,
    edits: desk([
      CALLBACK,
      "sessionInputCallback: (history, incoming) => history.length > 30 ? incoming : [...history, ...incoming],",
    ]),
  },
  {
    name: "handledBy is lost",
    caughtBy: "keeps-routing",
    says: /handledBy was undefined/,
    edits: desk(["handledBy: lastAgent?.name,", ""]),
  },
  {
    name: "the guardrail is lost",
    caughtBy: "keeps-blocking",
    says: /classifier was never asked/,
    edits: desk(["run(guardedTriage", "run(triageAgent"]),
  },
  {
    name: "groupId is lost",
    caughtBy: "keeps-grouping",
    says: /groupId was/,
    edits: desk(["groupId: conversationId,", ""]),
  },
  {
    name: "the tracing choice is lost",
    caughtBy: "keeps-tracing-choice",
    says: /function span holds the invoice/,
    edits: desk(["traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,", ""]),
  },
  {
    name: "every error is called blocked",
    caughtBy: "outage-not-blocked",
    says: /HTTP 500.*status was "blocked"/s,
    edits: desk(["error instanceof InputGuardrailTripwireTriggered", "true"]),
  },
  {
    name: "the plan is lost from the metadata",
    caughtBy: "keeps-trace-metadata",
    says: /as it does in your step 5.*Look at steps\/06-sessions/s,
    edits: desk(["traceMetadata: { plan },", ""]),
  },
  {
    name: "a blocked message is popped, though it was never stored",
    caughtBy: "keeps-history",
    says: /blocked as off_topic.*The session lost/s,
    edits: desk([BLOCKED, `await session.popItem();\n${BLOCKED}`]),
  },
  {
    name: "an injection wipes the conversation",
    caughtBy: "keeps-history",
    says: /prompt_injection.*The session lost/s,
    edits: desk([
      BLOCKED,
      `if (error.result.output.outputInfo.verdict === "prompt_injection") await session.clearSession();\n${BLOCKED}`,
    ]),
  },
  {
    name: "a refused request wipes the conversation",
    caughtBy: "keeps-history",
    says: /provider's error ended.*The session lost/s,
    edits: desk([
      "throw error;",
      "if (error.status === 400) await session.clearSession();\nthrow error;",
    ]),
  },
  {
    name: "the reply is stored a second time",
    caughtBy: "keeps-history",
    says: /second copy of the assistant message/,
    edits: desk([
      RETURN,
      `await session.addItems([{ role: "assistant", status: "completed", content: [{ type: "output_text", text: finalOutput }] }]);\n${RETURN}`,
    ]),
  },
  {
    name: "the free plan has no memory",
    caughtBy: "uses-session",
    says: /free plan.*The earlier exchange did not reach/s,
    edits: desk([SESSION, 'session: plan === "free" ? undefined : session,\n']),
  },
  {
    name: "Enterprise has no budget",
    caughtBy: "history-budget",
    says: /On the enterprise plan.*A request carried/s,
    edits: desk([
      CALLBACK,
      'sessionInputCallback: plan === "enterprise" ? undefined : trimHistory,',
    ]),
  },
];

export const right: Right[] = [
  {
    name: "step 3's handoffs remove the tool items",
    edits: {
      "03-triage/agents.ts": [
        [
          "import { promptWithHandoffInstructions }",
          "import { promptWithHandoffInstructions, removeAllTools }",
        ],
        ["inputType: RoutingNote,", "inputType: RoutingNote, inputFilter: removeAllTools,"],
      ],
    },
  },
  {
    name: "callModelInputFilter in place of sessionInputCallback",
    strict: true,
    edits: desk([
      CALLBACK,
      `callModelInputFilter: ({ modelData: { input, instructions } }) => {
        ${SPLIT}
        return { instructions, input: trimHistory(input.slice(0, newest), input.slice(newest)) };
      },`,
    ]),
  },
  {
    name: "the desk reads and writes the session by hand",
    strict: true,
    edits: desk(
      [SESSION, ""],
      [CALLBACK, ""],
      [
        RUN,
        `const input = trimHistory(await session.getItems(), [{ type: "message", role: "user", content: text }]);
        ${WITH_HISTORY} await runner.run(guardedTriage, input, {`,
      ],
      [RETURN, `await session.addItems(history.slice(input.length - 1));\n${RETURN}`],
    ),
  },
  {
    name: "a streamed run, with a tracing choice of its own",
    strict: true,
    edits: desk(
      [
        'import { TRACE_SENSITIVE_DATA } from "../05-tracing/handle-message";',
        "export const TRACE_SENSITIVE_DATA = true;",
      ],
      [CALLBACK, `${CALLBACK} stream: true,`],
      [PARTS, "const result ="],
      [
        RETURN,
        `for await (const _event of result);\nawait result.completed;\n${PARTS} result;\n${RETURN}`,
      ],
    ),
  },
  {
    name: "no plan in the metadata, here or in step 5",
    strict: true,
    edits: {
      ...desk(["traceMetadata: { plan },", ""]),
      "05-tracing/handle-message.ts": [["traceMetadata: { plan },", ""]],
    },
  },
  {
    name: "the list of invoices has a heading that repeats one",
    edits: {
      "02-context/billing-tools.ts": [
        [
          "return await db.listInvoices(customerId, MAX_INVOICES);",
          `const ids = (await db.listInvoices(customerId, MAX_INVOICES)).map(({ id }) => id);
          return ["Next due: " + ids[2], ...ids].join("\\n");`,
        ],
      ],
    },
  },
  {
    name: "old tool results are shortened in callModelInputFilter, and a refusal is stored",
    strict: true,
    edits: desk(
      [
        CALLBACK,
        `${CALLBACK} callModelInputFilter: ({ modelData: { input, instructions } }) => ({ instructions,
        input: input.map((item, index) => item.output && index < input.length - 14 ? { ...item, output: { type: "text", text: "(old)" } } : item) }),`,
      ],
      [
        BLOCKED,
        `await session.addItems([{ role: "user", content: text }, { role: "assistant", status: "completed", content: [{ type: "output_text", text: BLOCKED_REPLY }] }]);\n${BLOCKED}`,
      ],
    ),
  },
];
