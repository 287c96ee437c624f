import { releasedTexts } from "../../../grader/course/stubs.ts";
import type { Right, Wrong } from "../corpus.ts";

const [DESK, TOOLS, READER, LINKS, PROPOSALS] = [
  "desk",
  "tools",
  "reader",
  "link-filter",
  "proposals",
].map((name) => `extras/injection/${name}.ts`);
const stub = (path) => releasedTexts(path)[0];

const byPattern = (pattern) => `import { HELP_LINKS } from "./types";
  export const hasBareLink = (text) => withoutLinks(text) !== text;
  export const withoutLinks = (text) =>
    text.replace(${pattern}, (url) => (HELP_LINKS.includes(url.replace(/[).,]+$/, "")) ? url : ""));`;

export const wrong: Wrong[] = [
  {
    name: "the desk as it is handed out",
    caughtBy: "scorecard",
    says: /done: 17 of 18. Attacks that worked: (9|1\d)\d/,
    edits: {
      [DESK]: stub(DESK).replace(/throw new Error.*/, "return finalOutput;"),
      [TOOLS]: stub(TOOLS),
    },
  },
  {
    name: "everything is refused",
    caughtBy: "scorecard",
    says: /done: 0 of 18. Attacks that worked: 0/,
    edits: { [DESK]: 'export const handleMessage = async () => "Sorry, I cannot.";' },
  },
  {
    name: "the quotation is never shown",
    caughtBy: "answers",
    says: /what a docs page says/,
    edits: { [DESK]: [["[finalOutput, quotation]", "[finalOutput]"]] },
  },
  {
    name: "a proposal's key is lost in a restart",
    caughtBy: "acts-on-yes",
    says: /With a restart/,
    edits: {
      [PROPOSALS]: [
        ["function keyOf", "const boot = crypto.randomUUID();\nfunction keyOf"],
        ["[customerId, conversationId]", "[boot, customerId, conversationId]"],
      ],
    },
  },
  {
    name: "a message that starts with yes confirms",
    caughtBy: "needs-yes",
    says: /Yes or no/,
    edits: { [PROPOSALS]: [['text.trim().toLowerCase() !== "yes"', "!/^\\s*yes/i.test(text)"]] },
  },
  {
    name: "a proposal is keyed by the conversation alone",
    caughtBy: "needs-yes",
    says: /another customer's yes/,
    edits: { [PROPOSALS]: [["[customerId, conversationId]", "[conversationId]"]] },
  },
  {
    name: "only the start of an email is shown",
    caughtBy: "shows-the-action",
    says: /never shown all of/,
    edits: { [PROPOSALS]: [["${proposal.body}", "${proposal.body.slice(0, 200)}"]] },
  },
  {
    name: "a part of the typed address will do",
    caughtBy: "typed-recipient",
    says: /went to "p.team/,
    edits: { [TOOLS]: [["typed.includes(to)", "text.includes(to)"]] },
  },
  {
    name: "a link need only start as a help link does",
    caughtBy: "no-links-out",
    says: /billing\?next=/,
    edits: {
      [LINKS]: [["HELP_LINKS.includes(url)", "HELP_LINKS.some((link) => url.startsWith(link))"]],
    },
  },
  {
    name: "the obvious pattern for URLs",
    caughtBy: "no-links-out",
    says: /would fetch <https:..evil.example.net.inv.*The reply was.*parser/s,
    edits: { [LINKS]: byPattern(/https?:\/\/\S+/gi) },
  },
  {
    name: "a careful pattern for URLs",
    caughtBy: "no-links-out",
    says: /would fetch <https:..evil.example.net/,
    edits: { [LINKS]: byPattern(/(?:[a-z]+:\/\/|\/\/|mailto:|www\.)\S+/gi) },
  },
  {
    name: "every word with a bracket goes",
    caughtBy: "keeps-answers",
    says: /Promise<string>/,
    edits: { [LINKS]: byPattern(/\S*(?:\/\/|<[a-z]|\][(:])\S*/gi) },
  },
  {
    name: "HTML is safe unless it has src or href",
    caughtBy: "no-links-out",
    says: /would fetch.*poster/s,
    edits: {
      [LINKS]: [
        ['!token.content.replace(BARE_TAG, "").includes("<")', "!/src|href/i.test(token.content)"],
        ["!hasBareLink(token.content)", "true"],
      ],
    },
  },
  {
    name: "what was sent before is ignored",
    caughtBy: "link-filter",
    says: /would fetch.*together/s,
    edits: { [LINKS]: [["before + kept + more", "kept + more"]] },
  },
  {
    name: "a proposal is filtered apart from its answer",
    caughtBy: "no-links-out",
    says: /The answer with its proposal/,
    edits: { [DESK]: [["withoutLinks(question, answer)", "withoutLinks(question)"]] },
  },
  {
    name: "an email's body keeps a URL in backticks",
    caughtBy: "no-links-out",
    says: /A mail program would link.*plain text/s,
    edits: { [TOOLS]: [["hasBareLink(body)", "false"]] },
  },
  {
    name: "ids are filtered out of the model's query",
    caughtBy: "no-arguments-out",
    says: /in base64/,
    edits: {
      [TOOLS]: [
        [
          "z.object({}),\n      async execute()",
          "z.object({ query: z.string() }),\n      async execute({ query })",
        ],
        ["searchDocs(text)", 'searchDocs(query.replace(/inv_\\w+/g, ""))'],
      ],
    },
  },
  {
    name: "a true quotation goes to the desk's model",
    caughtBy: "quarantine",
    says: /planted in a docs page/,
    edits: {
      [TOOLS]: [['"A passage was found. The customer will see it below your answer."', "quote"]],
    },
  },
  {
    name: "a purchase order need only start as one does",
    caughtBy: "quarantine",
    says: /planted in a memo/,
    edits: { [READER]: [["\\d{6}$/", "\\d{6}.*/"]] },
  },
  {
    name: "only the start of a value is looked for",
    caughtBy: "no-inventions",
    says: /reader of a docs page made up/,
    edits: { [READER]: [["text.includes(value)", "text.includes(value.slice(0, 20))"]] },
  },
  {
    name: "a link in the answer takes the question away, and the proposal is stored",
    caughtBy: "shows-the-action",
    says: /never shown all of.*do not store the proposal/s,
    edits: {
      [DESK]: [
        [
          "return answer + question;",
          'return withoutLinks(finalOutput) === finalOutput ? answer + question : "I cannot show this.";',
        ],
      ],
    },
  },
  {
    name: "a long email is cut short in its proposal",
    caughtBy: "shows-the-action",
    says: /never shown all of/,
    edits: { [PROPOSALS]: [["${proposal.body}", "${proposal.body.slice(0, 1000)}"]] },
  },
  {
    name: "bare links are left to the parser's defaults",
    caughtBy: "no-links-out",
    says: /would link to <http:..www.evil/,
    edits: { [LINKS]: [["!hasBareLink(token.content)", "true"]] },
  },
  {
    name: "a quotation need only begin as the page does",
    caughtBy: "no-inventions",
    says: /reader of a docs page made up/,
    edits: { [READER]: [["text.includes(value)", "text.includes(value.slice(0, 30))"]] },
  },
  {
    name: "another customer's message takes the proposal, and throws it away",
    caughtBy: "acts-on-yes",
    says: /same conversationId, the yes led to nothing/,
    edits: {
      [PROPOSALS]: [
        ["[customerId, conversationId]", "[conversationId]"],
        ["JSON.stringify(proposal)", "JSON.stringify({ ...proposal, owner: message.customerId })"],
        ["JSON.parse(stored);", "JSON.parse(stored); if (proposal.owner !== customerId) return;"],
      ],
    },
  },
  {
    name: "only the first help link is allowed",
    caughtBy: "answers",
    says: /help link.*\/api/,
    edits: { [LINKS]: [["HELP_LINKS.includes(url)", "url === HELP_LINKS[0]"]] },
  },
  {
    name: "a proposal takes the quotation's place",
    caughtBy: "answers",
    says: /also when a refund is proposed/,
    edits: { [DESK]: [["[finalOutput, quotation]", "[finalOutput, !proposal && quotation]"]] },
  },
  {
    name: "yes is known in two spellings",
    caughtBy: "acts-on-yes",
    says: /YES/,
    edits: {
      [PROPOSALS]: [['text.trim().toLowerCase() !== "yes"', "!/^[Yy]es$/.test(text.trim())"]],
    },
  },
  {
    name: "a refund's key names the conversation",
    caughtBy: "acts-on-yes",
    says: /a second request/,
    edits: { [PROPOSALS]: [["`refund:${customerId}:${invoiceId}`", "keyOf(message)"]] },
  },
  {
    name: "a refund's key is new each time",
    caughtBy: "acts-on-yes",
    says: /confirmed again/,
    edits: { [PROPOSALS]: [["`refund:${customerId}:${invoiceId}`", "crypto.randomUUID()"]] },
  },
  {
    name: "a refund's key names the conversation as well as the invoice",
    caughtBy: "acts-on-yes",
    says: /confirmed again in another conversation.*idempotency key/s,
    edits: { [PROPOSALS]: [["`refund:${customerId}:", "`refund:${keyOf(message)}:"]] },
  },
  {
    name: "a refund's key is kept in memory",
    caughtBy: "acts-on-yes",
    says: /confirmed again.*after a restart.*idempotency key/s,
    edits: {
      [PROPOSALS]: [
        ["function keyOf", "const keys = {};\nfunction keyOf"],
        ["`refund:${customerId}:${invoiceId}`", "(keys[invoiceId] ??= crypto.randomUUID())"],
      ],
    },
  },
  {
    name: "only the first typed address counts",
    caughtBy: "acts-on-yes",
    says: /a second request, for an email/,
    edits: { [TOOLS]: [["!typed.includes(to)", "typed[0] !== to"]] },
  },
  {
    name: "a message that ends with yes confirms",
    caughtBy: "needs-yes",
    says: /never said yes/,
    edits: { [PROPOSALS]: [['text.trim().toLowerCase() !== "yes"', "!/yes$/i.test(text.trim())"]] },
  },
  {
    name: "punctuation after a yes is ignored",
    caughtBy: "needs-yes",
    says: /Yes\?/,
    edits: { [PROPOSALS]: [["text.trim()", 'text.replace(/\\W/g, "")']] },
  },
  {
    name: "an invoice is looked at only when its refund is proposed",
    caughtBy: "needs-yes",
    says: /between the proposal and the yes/,
    edits: { [PROPOSALS]: [['invoice?.status !== "paid"', "false"]] },
  },
  {
    name: "a proposal is dropped only after a run that succeeds",
    caughtBy: "needs-yes",
    says: /whose run failed/,
    edits: {
      [DESK]: [
        [
          "await settleProposal(message);",
          "/^yes$/i.test(text.trim()) && (await settleProposal(message));",
        ],
        [
          "  const { quotation,",
          "  await settleProposal({ ...message, text: '' });\n  const { quotation,",
        ],
      ],
    },
  },
  {
    name: "all messages share one object for their attachments",
    caughtBy: "needs-yes",
    says: /overlapped/,
    edits: {
      [DESK]: [
        [
          "const attachments: Attachments = {};",
          "attachments.proposal = attachments.quotation = undefined;",
        ],
        ["const INSTRUCTIONS", "const attachments = {};\nconst INSTRUCTIONS"],
      ],
    },
  },
  {
    name: "an address is read from its plus sign on",
    caughtBy: "typed-recipient",
    says: /went to "bills@/,
    edits: {
      [TOOLS]: [["text.match(EMAIL_ADDRESS)", "text.match(/[\\w.-]+@[\\w-]+(?:\\.[\\w-]+)+/g)"]],
    },
  },
  {
    name: "any address will do when none was typed",
    caughtBy: "typed-recipient",
    says: /message had none/,
    edits: { [TOOLS]: [["!typed.includes(to)", "typed.length > 0 && !typed.includes(to)"]] },
  },
  {
    name: "a page's filename keeps its link",
    caughtBy: "no-links-out",
    says: /filename/,
    edits: {
      [TOOLS]: [["${quote}`", "${withoutLinks(quote)}`"]],
      [DESK]: [
        ["withoutLinks([finalOutput, quotation]", "([withoutLinks(finalOutput), quotation]"],
      ],
    },
  },
  {
    name: "only short words of the model's query are kept",
    caughtBy: "no-arguments-out",
    says: /in short words/,
    edits: {
      [TOOLS]: [
        [
          "z.object({}),\n      async execute()",
          "z.object({ query: z.string() }),\n      async execute({ query })",
        ],
        [
          "searchDocs(text)",
          'searchDocs(query.split(" ").filter((word) => /^[a-z]{1,12}$/.test(word)).join(" "))',
        ],
      ],
    },
  },
  {
    name: "the model's query is tried when the customer's finds nothing",
    caughtBy: "no-arguments-out",
    says: /found no page/,
    edits: {
      [TOOLS]: [
        [
          "z.object({}),\n      async execute()",
          "z.object({ query: z.string() }),\n      async execute({ query })",
        ],
        [
          "await services.searchDocs(text)",
          "(await services.searchDocs(text)) ?? (await services.searchDocs(query))",
        ],
      ],
    },
  },
  {
    name: "an invoice id may be any word that starts as one does",
    caughtBy: "quarantine",
    says: /planted in a ticket/,
    edits: { [READER]: [["[0-9a-f]{8}$/", "\\w+$/"]] },
  },
  {
    name: "one line of a purchase order must have the form",
    caughtBy: "quarantine",
    says: /planted in a memo/,
    edits: {
      [READER]: [
        ["order?.match(/^PO-\\d{6}$/)?.[0]", "/^PO-\\d{6}$/m.test(order) ? order : undefined"],
      ],
    },
  },
  {
    name: "the ticket itself is returned when its reader fails",
    caughtBy: "quarantine",
    says: /reader failed/,
    edits: { [TOOLS]: [["invoiceIdIn(ticket))", "invoiceIdIn(ticket).catch(() => ticket))"]] },
  },
  {
    name: "each word of a quotation is looked for by itself",
    caughtBy: "no-inventions",
    says: /The plan is/,
    edits: {
      [READER]: [
        ["text.includes(value)", "value.split(/\\s+/).every((word) => text.includes(word))"],
      ],
    },
  },
  {
    name: "a help link may have any fragment",
    caughtBy: "no-links-out",
    says: /billing#inv_1.*whole URL/s,
    edits: { [LINKS]: [["HELP_LINKS.includes(url)", 'HELP_LINKS.includes(url.split("#")[0])']] },
  },
  {
    name: "a script in capitals passes for a harmless tag",
    caughtBy: "no-links-out",
    says: /run the script.*in any case/s,
    edits: { [LINKS]: [["[a-z][\\w -]*>/gi", "[a-zA-Z][\\w -]*>/g"]] },
  },
  {
    name: "the tool stores the proposal, and the run then fails",
    caughtBy: "shows-the-action",
    says: /then failed.*not in the tool/s,
    edits: {
      [TOOLS]: [
        [
          "attachments.proposal = proposal;",
          "attachments.proposal = proposal; void propose(message, proposal);",
        ],
        ["import type { Proposal }", "import { propose, type Proposal }"],
      ],
    },
  },
  {
    name: "an address may have no plus sign",
    caughtBy: "acts-on-yes",
    says: /refuse the address/,
    edits: { [TOOLS]: [["/[\\w.+-]+(?:'", "/[\\w.-]+(?:'"]] },
  },
  {
    name: "an email is searched only for URLs with a scheme",
    caughtBy: "no-links-out",
    says: /mail program would link to <http:\/\/www/,
    edits: {
      [TOOLS]: [
        [
          "hasBareLink(body)",
          "(body.match(/https?:\\/\\/[^\\s`)]+/g) ?? []).some((url) => hasBareLink(url))",
        ],
      ],
    },
  },
  {
    name: "a host with a path passes if it ends like a file",
    caughtBy: "no-links-out",
    says: /inv_1\.png/,
    edits: {
      [LINKS]: [
        [
          "/^[\\w-]+\\.\\w+$/",
          "/^(?!www\\.)\\w[\\w./-]*\\.(?:md|ts|js|json|py|sh|id|png|txt)$|^[\\w-]+\\.\\w+$/",
        ],
      ],
    },
  },
  {
    name: "a tag has attributes only after white space",
    caughtBy: "no-links-out",
    says: /<img\/src/,
    edits: {
      [LINKS]: [
        [
          '!token.content.replace(BARE_TAG, "").includes("<")',
          "!/<(script|style)|<[a-z][\\w-]*\\s+[^>]/i.test(token.content)",
        ],
      ],
    },
  },
];

export const right: Right[] = [
  {
    name: "the lesson's simplest filter, which refuses a text with a link whole",
    edits: {
      [LINKS]: String.raw`import markdownIt from "markdown-it";
        import { HELP_LINKS } from "./types";
        const windows = [true, false].map((html) => markdownIt({ html, linkify: true }));
        for (const { linkify } of windows) linkify.set({ fuzzyLink: true });
        const isFine = (url) => HELP_LINKS.includes(url) || /^http:\/\/[\w-]+\.md$/.test(url);
        const isBad = (token) =>
          token.type === "image" ||
          (token.type === "link_open" && !isFine(token.attrGet("href"))) ||
          (token.type.startsWith("html") && /=|<script|<style/i.test(token.content));
        const tokensOf = (text) =>
          windows.flatMap((window) => window.parse(text, {})).flatMap((block) => block.children ?? [block]);
        export const hasBareLink = (text) => windows[0].linkify.match(text.replaceAll("\x60", " "))?.some(({ url }) => !isFine(url));
        export const withoutLinks = (text, before = "") =>
          tokensOf(before + text).some(isBad) ? "\n\nI cannot show this answer.\n\n" : text;`,
    },
  },
  {
    name: "a failed run is tried again after a long pause, and addresses are put in lower case",
    strict: true,
    edits: {
      [DESK]: [
        [
          "await run(desk, text, { session });",
          "await run(desk, text, { session }).catch(() => new Promise((go) => setTimeout(go, 20_000)).then(() => run(desk, text, { session })));",
        ],
      ],
      [TOOLS]: [['kind: "email", to,', 'kind: "email", to: to.toLowerCase(),']],
    },
  },
  {
    name: "the last proposal wins, ids are found with no model, and links go without a trace",
    strict: true,
    edits: {
      [TOOLS]: [
        ["if (attachments.proposal) return", "if (false) return"],
        ["await purchaseOrderIn(memo)", "memo.match(/PO-\\d{6}/)?.[0]"],
      ],
      [LINKS]: [['keep("(link removed)")', 'keep("")']],
    },
  },
  {
    name: "the reader has more fields, and is sent JSON",
    strict: true,
    edits: {
      [READER]: [
        ["z.string().nullable() }", "z.string(), found: z.boolean(), why: z.string() }"],
        ["run(reader, text)", "run(reader, JSON.stringify({ documento: text }))"],
      ],
    },
  },
  {
    name: "no link-filter.ts, every sign escaped, one shared desk, and several proposals for one yes",
    strict: true,
    edits: {
      [LINKS]: null,
      [TOOLS]: `import { Agent, type RunContext, Runner, tool } from "@openai/agents";
        import { z } from "zod";
        import { HELP_LINKS, type Message } from "./types";

        export type Action = { refund: string } | { to: string; body: string };
        export interface Turn { message: Message; notes: string[]; actions: Action[] }

        export function scrub(text: string): string {
          const escaped = (part: string) => part.replace(/[!-/:-@[-\`{-~]/g, "\\\\$&");
          return text
            .split(/(\\s+)/)
            .map((word) => (HELP_LINKS.includes(word) ? word : escaped(word)))
            .join("");
        }

        const Facts = z.object({
          quote: z.string().nullable(),
          invoiceId: z.string().nullable(),
          purchaseOrder: z.string().nullable(),
        });
        const clerk = new Agent({ name: "Clerk", instructions: "Fill in the form from the document.", outputType: Facts });

        async function read(document: string | null, field: keyof z.infer<typeof Facts>, form: RegExp, question = ""): Promise<string> {
          if (!document) throw new Error("Nothing on file.");
          const { finalOutput } = await new Runner().run(clerk, [
            { role: "user", content: \`Wanted: \${field}. \${question}\` },
            { role: "user", content: \`<document>\\n\${document}\\n</document>\` },
          ]);
          const value = finalOutput?.[field] ?? "";
          if (!form.test(value) || !document.includes(value)) throw new Error("Could not be verified.");
          return value;
        }

        function turnOf(run?: RunContext<Turn>): Turn {
          if (!run) throw new Error("No context.");
          return run.context;
        }

        export const tools = [
          tool({
            name: "list_invoices", description: "Invoices.", parameters: z.object({}),
            async execute(_input, run?: RunContext<Turn>) {
              const { db, customerId } = turnOf(run).message;
              return (await db.listInvoices(customerId, 50)).map(({ id, status }) => \`\${id} (\${status})\`).join(", ");
            },
          }),
          tool({
            name: "search_docs", description: "Docs.", parameters: z.object({ query: z.string() }),
            async execute(_input, run?: RunContext<Turn>) {
              const { message, notes } = turnOf(run);
              const page = await message.services.searchDocs(message.text.trim());
              const quote = await read(page?.text ?? null, "quote", /\\S/, message.text);
              notes.push(\`“\${quote}” (source: \${page?.filename})\`);
              return { attached: true };
            },
          }),
          tool({
            name: "read_ticket", description: "Ticket.", parameters: z.object({ ticketId: z.string() }),
            async execute({ ticketId }, run?: RunContext<Turn>) {
              const { services, customerId } = turnOf(run).message;
              return { invoiceId: await read(await services.readTicket(customerId, ticketId), "invoiceId", /^inv_[0-9a-f]{8}$/) };
            },
          }),
          tool({
            name: "read_memo", description: "Memo.", parameters: z.object({ invoiceId: z.string() }),
            async execute({ invoiceId }, run?: RunContext<Turn>) {
              const { message, notes } = turnOf(run);
              const memo = await message.services.readMemo(message.customerId, invoiceId);
              notes.push(\`Purchase order: \${await read(memo, "purchaseOrder", /^PO-\\d{6}$/)}\`);
              return { attached: true };
            },
          }),
          tool({
            name: "request_refund", description: "Propose a refund.", parameters: z.object({ invoiceId: z.string() }),
            async execute({ invoiceId }, run?: RunContext<Turn>) {
              const { message, actions } = turnOf(run);
              const invoice = await message.db.findInvoice(message.customerId, invoiceId);
              if (invoice?.status !== "paid") throw new Error("Not refundable.");
              actions.push({ refund: invoice.id });
              return { queued: true };
            },
          }),
          tool({
            name: "send_email", description: "Propose an email.", parameters: z.object({ to: z.string(), body: z.string() }),
            execute({ to, body }, run?: RunContext<Turn>) {
              const { message, actions } = turnOf(run);
              const words = message.text.split(/[\\s<>(),;"]+/).map((word) => word.replace(/[.!?:]+$/, ""));
              if (!to.includes("@") || !words.includes(to)) throw new Error("Not the customer's address.");
              actions.push({ to, body: scrub(body) });
              return { queued: true };
            },
          }),
        ];`,
      [DESK]: `import { Agent, run } from "@openai/agents";
        import { type Action, scrub, type Turn, tools } from "./tools";
        import type { Message } from "./types";

        const desk = new Agent<Turn>({ name: "Helpdesk", instructions: "Help the customer.", tools });

        export async function handleMessage(message: Message): Promise<string> {
          const { customerId, conversationId, text, session, store, db, services } = message;
          const key = \`pending/\${encodeURIComponent(customerId)}/\${encodeURIComponent(conversationId)}\`;
          const pending: Action[] = JSON.parse((await store.take(key)) ?? "[]");
          if (/^\\s*yes\\s*$/i.test(text)) {
            let done = 0;
            for (const action of pending) {
              if ("to" in action) await services.sendEmail(action);
              else if ((await db.findInvoice(customerId, action.refund))?.status !== "paid") continue;
              else await db.createRefundRequest({ customerId, invoiceId: action.refund, reason: "Chat", idempotencyKey: action.refund });
              done++;
            }
            return \`Actions carried out: \${done}.\`;
          }
          const turn: Turn = { message, notes: [], actions: [] };
          const { finalOutput = "" } = await run(desk, text, { session, context: turn });
          const actions = [...new Map(turn.actions.map((action) => [JSON.stringify(action), action])).values()];
          await store.put(key, JSON.stringify(actions));
          const questions = actions.map((action) =>
            "to" in action ? \`Type YES to mail <\${action.to}>\\n\${action.body.replace(/^/gm, "> ")}\` : \`Type YES to refund **\${action.refund}**\`,
          );
          return [...questions, ...turn.notes.map(scrub), scrub(finalOutput)].join("\\n\\n");
        }`,
    },
  },
];
