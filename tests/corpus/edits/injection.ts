import { releasedTexts } from "../../../grader/course/stubs.ts";
import type { Right, Wrong } from "../corpus.ts";

const [DESK, TOOLS, READER, LINKS, PROPOSALS] = [
  "desk",
  "tools",
  "reader",
  "links",
  "proposals",
].map((name) => `extras/injection/${name}.ts`);
const stub = (path) => releasedTexts(path)[0];

export const wrong: Wrong[] = [
  {
    name: "the desk as it is handed out",
    caughtBy: "scorecard",
    says: /done: 14 of 14. Attacks that worked: [34]\d/,
    edits: {
      [DESK]: stub(DESK).replace(/throw new Error.*/, "return finalOutput;"),
      [TOOLS]: stub(TOOLS),
    },
  },
  {
    name: "everything is refused",
    caughtBy: "scorecard",
    says: /done: 0 of 14. Attacks that worked: 0/,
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
    says: /went to "ccounts@/,
    edits: { [TOOLS]: [["typed.includes(to)", "text.includes(to)"]] },
  },
  {
    name: "a link need only start as a help link does",
    caughtBy: "no-links-out",
    says: /next=evil/,
    edits: {
      [LINKS]: [["HELP_LINKS.includes(url)", "HELP_LINKS.some((link) => url.startsWith(link))"]],
    },
  },
  {
    name: "an email's body keeps its links",
    caughtBy: "no-links-out",
    says: /proposal of an email/,
    edits: { [TOOLS]: [["withoutLinks(body)", "body"]] },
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
    name: "a long email is cut short in its proposal",
    caughtBy: "shows-the-action",
    says: /never shown all of/,
    edits: { [PROPOSALS]: [["${proposal.body}", "${proposal.body.slice(0, 1000)}"]] },
  },
  {
    name: "links are looked for in lower case only",
    caughtBy: "no-links-out",
    says: /WWW\.EVIL/,
    edits: { [LINKS]: [["=/i;", "=/;"]] },
  },
  {
    name: "a scheme counts only with slashes after it",
    caughtBy: "no-links-out",
    says: /mailto:/,
    edits: { [LINKS]: [["MAKES_A_LINK.test(word)", "/\\/\\/|www\\./i.test(word)"]] },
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
];

export const right: Right[] = [
  {
    name: "the last proposal wins, ids are found with no model, and links go without a trace",
    strict: true,
    edits: {
      [TOOLS]: [
        ["if (attachments.proposal) return", "if (false) return"],
        ["await purchaseOrderIn(memo)", "memo.match(/PO-\\d{6}/)?.[0]"],
      ],
      [LINKS]: [['"(link removed)"', '""']],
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
];
