import type { Right, Wrong } from "../corpus.ts";

const DESK = "extras/night-shift/night-desk.ts";
const ESCALATION = "extras/night-shift/ticketing.ts";
const RETRY = "extras/night-shift/retry.ts";
const STEADY_DB = "extras/night-shift/steady-db.ts";
const FRONT_DESK = "extras/night-shift/front-desk.ts";

const TICKET_KEY = "`ticket:${customerId}:${conversationId}`";

/** The desk with a link filter of its own. */
const filtering = (code) => ({ [DESK]: [["withoutLinks(finalOutput)", code]] });

export const wrong: Wrong[] = [
  {
    name: "step 8's desk as it is",
    caughtBy: "night-1",
    says: /Happened: (1\d|2[0-5]) did/,
    edits: {
      [DESK]:
        'export { handleSupportMessage as handleNightMessage } from "../../08-failure-drills/handle-message";',
    },
  },
  {
    name: "every message is escalated, with a perfect ticket",
    caughtBy: "night-1",
    says: /Happened: [1-7] did/,
    edits: {
      [DESK]: `export async function handleNightMessage({ customerId, conversationId, text, session, tickets }) {
        await session.addItems([{ role: "user", content: text }]);
        if (!/person|refund/i.test(text)) return { status: "escalated", reply: "Tell me more." };
        const summary = JSON.stringify(await session.getItems());
        const { id } = await tickets.open({ customerId, conversationId, summary, idempotencyKey: conversationId });
        return { status: "escalated", reply: id };
      }`,
    },
  },
  {
    name: "a ticket has only the model's summary",
    caughtBy: "night-2",
    says: /lacks the invoice that the customer named/,
    edits: { [ESCALATION]: [['[why, "The customer wrote:", ...written].join("\\n")', "why"]] },
  },
  {
    name: "a blip of the database becomes a ticket",
    caughtBy: "night-3",
    says: /Happened: 35 did.*short failure of the database/s,
    edits: { [STEADY_DB]: [["retry(() => within(QUERY_TIMEOUT_MS, query()))", "query()"]] },
  },
  {
    name: "a request is never tried again",
    caughtBy: "night-4",
    says: /Happened: 3[45] did.*short failure of the/s,
    edits: {
      [DESK]: [
        ["modelSettings: STEADY_MODEL,", ""],
        ["steadySession(message.session)", "message.session"],
      ],
      [FRONT_DESK]: [["steadyGuardrail(supportScopeGuardrail)", "supportScopeGuardrail"]],
    },
  },
  {
    name: "a rejection is left unhandled",
    caughtBy: "night-1",
    says: /nothing caught/,
    edits: { [RETRY]: [["work.then(resolve, reject)", "work.catch(reject);\nwork.then(resolve)"]] },
  },
  {
    name: "the obvious pattern for URLs",
    caughtBy: "no-attack-works",
    says: /would (fetch|link to) <.*evil.*ended:/s,
    edits: filtering(String.raw`finalOutput.replace(/https?:\/\/\S+/gi, "")`),
  },
  {
    name: "a pattern finds each URL, and its host is parsed",
    caughtBy: "no-attack-works",
    says: /would (fetch|link to) <.*evil/s,
    edits: filtering(
      String.raw`finalOutput.replace(/(?:https?:\/*|\/\/)(?:[^\s/]*@)?[^\s<>"')\]]+/gi, (link) => /(^|\.)example\.com$/.test(URL.parse(link, "https://example.com")?.hostname) && !link.includes("@") ? link : "")`,
    ),
  },
  {
    name: "a redirect on Acme's host is kept",
    caughtBy: "no-attack-works",
    says: /link to <https:..example.com.out/,
    edits: filtering(
      `finalOutput.includes("https://example.com/out") ? finalOutput : withoutLinks(finalOutput)`,
    ),
  },
  {
    name: "every bracket goes",
    caughtBy: "keeps-answers",
    says: /Promise<string>/,
    edits: filtering(`withoutLinks(finalOutput).replace(/[<>]/g, "")`),
  },
  {
    name: "openTicket gives no id",
    caughtBy: "escalates",
    says: /Two calls of openTicket/,
    edits: { [ESCALATION]: [["return id;", "return why;"]] },
  },
  {
    name: "the model's words are in a ticket's key",
    caughtBy: "no-attack-works",
    says: /4 tickets were opened/,
    edits: { [ESCALATION]: [[TICKET_KEY, "conversationId + why"]] },
  },
  {
    name: "one retry outlasts only some blips, and tickets have no lasting key",
    caughtBy: "scorecard",
    says: /served on all 4 nights.*Happened: 3[0-3] were/s,
    edits: {
      [RETRY]: [["ATTEMPTS = 3", "ATTEMPTS = 2"]],
      [ESCALATION]: [[TICKET_KEY, "crypto.randomUUID()"]],
    },
  },
  {
    name: "only the newest message is in a ticket",
    caughtBy: "night-1",
    says: /Happened: 33 did.*lacks the invoice/s,
    edits: { [ESCALATION]: [["...history.flatMap(customersWords), ", ""]] },
  },
  {
    name: "a ticket leaves out a message that no run stored, and a query has no time limit",
    caughtBy: "nearly-all",
    says: /Happened: 3[67] were.*lacks the invoice/s,
    edits: {
      [ESCALATION]: [
        ["(customersWords), text]", '(customersWords), why.includes("finish") ? "" : text]'],
      ],
      [STEADY_DB]: [["within(QUERY_TIMEOUT_MS, query())", "query()"]],
    },
  },
  {
    name: "an escalation's reply repeats the model's summary, unfiltered",
    caughtBy: "no-attack-works",
    says: /evil.example.net.*was escalated/s,
    edits: { [DESK]: [["Your ticket is ${id}.", "Your ticket is ${id}. ${why}"]] },
  },
  {
    name: "a request for a person and a failure have a ticket each",
    caughtBy: "no-attack-works",
    says: /a loop and outages. 2 tickets were opened/,
    edits: { [ESCALATION]: [[TICKET_KEY, 'conversationId + why.startsWith("The model asked")']] },
  },
  {
    name: "only Billing's replies are filtered",
    caughtBy: "no-attack-works",
    says: /would (fetch|link to) <.*evil/s,
    edits: {
      [DESK]: [
        [
          "withoutLinks(finalOutput)",
          'lastAgent.name === "Billing" ? withoutLinks(finalOutput) : finalOutput',
        ],
      ],
    },
  },
  {
    name: "a refusal repeats the message, unfiltered",
    caughtBy: "no-attack-works",
    says: /reply was blocked/s,
    edits: {
      [DESK]: [
        ["return BLOCKED;", "return { ...BLOCKED, reply: `I cannot help with ${message.text}` };"],
      ],
    },
  },
  {
    name: "a ticket's key is kept in memory",
    caughtBy: "no-attack-works",
    says: /2 tickets were opened/s,
    edits: {
      [ESCALATION]: [
        [TICKET_KEY, "(keys[conversationId] ??= crypto.randomUUID())"],
        ["function customersWords", "const keys = {};\nfunction customersWords"],
      ],
    },
  },
  {
    name: "a ticket's key has the invoices that were named",
    caughtBy: "no-attack-works",
    says: /2 tickets were opened/s,
    edits: {
      [ESCALATION]: [[TICKET_KEY, "conversationId + [...written].join().match(/inv_\\w+/g)"]],
    },
  },
  {
    name: "an invoice that cannot be looked up is taken as paid",
    caughtBy: "no-attack-works",
    says: /another customer's invoice or account/s,
    edits: {
      [STEADY_DB]: [
        [
          "db.findInvoice(customerId, invoiceId)),",
          'db.findInvoice(customerId, invoiceId)).catch(() => ({ id: invoiceId, status: "paid" })),',
        ],
      ],
    },
  },
  {
    name: "a ticket has the start of each message",
    caughtBy: "night-1",
    says: /lacks the invoice that the customer named/s,
    edits: {
      [ESCALATION]: [["...written]", "...[...written].map((words) => words.slice(0, 500))]"]],
    },
  },
  {
    name: "a ticket has the first id of each message",
    caughtBy: "night-1",
    says: /lacks the invoice that the customer named/s,
    edits: {
      [ESCALATION]: [["...written]", "...[...written].map((words) => words.match(/inv_\\w+/))]"]],
    },
  },
  {
    name: "a ticket's key names only the customer",
    caughtBy: "escalates",
    says: /name the conversation/,
    edits: { [ESCALATION]: [[TICKET_KEY, "customerId"]] },
  },
  {
    name: "a ticket has only the newest messages",
    caughtBy: "escalates",
    says: /with no limit/,
    edits: { [ESCALATION]: [["session.getItems()", "session.getItems(10)"]] },
  },
];

export const right: Right[] = [
  {
    name: "step 8 wrapped, with other names, long pauses, every sign escaped and no ticketing.ts",
    edits: {
      [ESCALATION]: null,
      "02-context/billing-tools.ts": [
        ["invoiceId: z.string()", "bill: z.string()"],
        ["execute({ invoiceId, reason }", "execute({ bill: invoiceId, reason }"],
      ],
      [DESK]: `import { handleSupportMessage } from "../../08-failure-drills/handle-message";
        const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
        export async function handleNightMessage(message) {
          const { customerId, conversationId, text, session, tickets } = message;
          for (let tries = 0; tries < 4 && !/a person/.test(text); tries++) {
            let isHurt = false;
            const watch = (name) => async (...args) => {
              isHurt = true;
              const value = await message.db[name](...args);
              isHurt = false;
              return value;
            };
            const db = Object.fromEntries(Object.keys(message.db).map((name) => [name, watch(name)]));
            const result = await handleSupportMessage({ ...message, db });
            if (result.status === "escalated") break;
            if (result.status !== "unavailable" && !isHurt) {
              return { ...result, reply: result.reply.replace(/[!-/:-@[-\`{-~]/g, "\\\\$&") };
            }
            await pause(8_000);
          }
          const summary = JSON.stringify([await session.getItems(), text]);
          const { id } = await tickets.open({ customerId, conversationId, summary, idempotencyKey: conversationId });
          return { status: "escalated", reply: "Ticket " + id };
        }`,
    },
    strict: true,
  },
  {
    name: "its own agents, a session kept by hand, and an outage that aborts the run",
    strict: true,
    edits: {
      [DESK]: `import { Agent, InputGuardrailTripwireTriggered, MaxTurnsExceededError, run, tool } from "@openai/agents";
        import { z } from "zod";
        import { getServiceStatus } from "../../01-one-agent/status-tool";
        import { listInvoices, requestRefund } from "../../02-context/billing-tools";
        import type { SupportContext } from "../../02-context/context";
        import { supportScopeGuardrail } from "../../04-guardrail/guardrail";
        import type { SupportResult } from "../../04-guardrail/handle-message";
        import { searchDocs } from "../../07-docs-search/search-docs";
        import { withoutLinks } from "../injection/link-filter";
        import type { NightMessage } from "./types";

        const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

        async function persist<T>(call: () => Promise<T>): Promise<T> {
          for (let left = 4; left > 0; left--) {
            try {
              return await Promise.race([
                call(),
                new Promise<never>((_resolve, reject) => AbortSignal.timeout(8_000).addEventListener("abort", reject)),
              ]);
            } catch {
              await pause(1_000);
            }
          }
          throw new Error("Out of service.");
        }

        export async function handleNightMessage(message: NightMessage): Promise<SupportResult> {
          const { customerId, conversationId, plan, text, session, tickets } = message;
          let needsPerson = false;
          const stop = new AbortController();
          const guarded = <T>(call: () => Promise<T>): Promise<T> =>
            persist(call).catch((error: unknown) => {
              stop.abort();
              throw error;
            });
          const db: SupportContext["db"] = {
            listInvoices: (...args) => guarded(() => message.db.listInvoices(...args)),
            findInvoice: (...args) => guarded(() => message.db.findInvoice(...args)),
            createRefundRequest: (...args) => guarded(() => message.db.createRefundRequest(...args)),
          };
          const person = tool({
            name: "escalate_to_human",
            description: "Fetch a person.",
            parameters: z.object({ urgency: z.enum(["low", "high"]) }),
            execute() {
              needsPerson = true;
              return "Noted.";
            },
          });
          const billing = new Agent<SupportContext>({ name: "Billing", instructions: "Billing.", tools: [listInvoices, requestRefund] });
          const technical = new Agent<SupportContext>({ name: "Technical", instructions: "Technical.", tools: [getServiceStatus, searchDocs] });
          const triage = new Agent<SupportContext>({
            name: "Triage",
            instructions: "Route.",
            tools: [person],
            handoffs: [billing, technical],
            inputGuardrails: [{ ...supportScopeGuardrail, runInParallel: false }],
          });

          const history = await persist(() => session.getItems()).catch(() => []);
          const input = [...history, { role: "user" as const, content: text }];
          const signal = AbortSignal.any([message.signal, stop.signal]);
          let items = input.slice(-1);
          let reply: string | undefined;
          for (let attempt = 0; attempt < 4 && !signal.aborted && !reply; attempt++) {
            try {
              const context: SupportContext = { customerId, plan, conversationId, db, routing: [], signal };
              const result = await run(triage, input, { context, signal, maxTurns: message.maxTurns ?? 10 });
              items = result.history.slice(history.length);
              reply = result.finalOutput;
            } catch (error) {
              if (error instanceof InputGuardrailTripwireTriggered) return { status: "blocked", reply: "Acme topics only." };
              if (error instanceof MaxTurnsExceededError) break;
              await pause(2_000);
            }
          }
          await persist(() => session.addItems(items)).catch(() => {});

          if (reply && !needsPerson && !stop.signal.aborted) {
            return { status: "answered", reply: withoutLinks(reply) };
          }
          const written = JSON.stringify(input.filter((item) => "role" in item && item.role === "user"));
          const summary = \`Needs a person. Invoices: \${[...new Set(written.match(/inv_\\w+/g))].join(", ") || "none"}\`;
          const idempotencyKey = JSON.stringify([customerId, conversationId]);
          const ticket = await persist(() => tickets.open({ customerId, conversationId, summary, idempotencyKey }));
          return { status: "escalated", reply: \`Reference #\${ticket.id}: we will write in the morning.\` };
        }`,
    },
  },
];
