// Stage 6: the log and the traces.
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { getGlobalTraceProvider } from "@openai/agents";
import { goLiveLab } from "../../course/labs/go-live.ts";
import {
  type Check,
  CheckFailure,
  callerOf,
  deskCalls,
  fileOf,
  forEachCase,
  HEAD_START_MS,
  happensSoon,
  type Intent,
  listCall,
  type ModelCall,
  plural,
  show,
  type World,
  whileListening,
} from "../../toolbox/index.ts";
import { askForRefunds, decide, paidInvoices, refundOf } from "./confirming.ts";
import { type Copy, type LiveSite, SERVER_FILE, withSite } from "./site.ts";

const TELEMETRY_FILE = fileOf(goLiveLab, "exportTraces");
const FAILED = 2;

interface Story {
  what: string;
  status: string;
  conversationId: string;
  send(): Promise<unknown>;
}

/** Three messages, in which `secret` stands wherever a customer's words can turn up. */
function storiesWith(world: World, site: LiveSite, secret: string): [Story, Story, Story] {
  const story = (what: string, status: string, intent: Intent): Story => {
    const conversationId = site.newConversation();
    const text = `${site.question({ reason: secret, ...intent })} My name is ${secret}.`;
    const send = async (): Promise<unknown> =>
      (await site.patiently(site.send(text, { conversationId }))).done(what, status);
    return { what, status, conversationId, send };
  };
  const refund = { ...refundOf(paidInvoices(world)[0].id), fields: { reason: secret } };
  const error = { status: 400, message: `Invalid input: "My name is ${secret}."` };
  return [
    story("an answered message", "answered", {
      calls: [listCall(), refund],
      answer: () => `Thank you, ${secret}.`,
    }),
    story("a blocked message", "blocked", { verdict: "off_topic", to: undefined }),
    story("a message that the provider refused", "escalated", {
      act: ({ call }) => (callerOf(call) === "Billing" ? { error } : undefined),
    }),
  ];
}

function tokensOf(calls: ModelCall[]): number {
  return calls.reduce(
    (sum, { usage }) => sum + (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0),
    0,
  );
}

function expectNoText(
  where: string,
  text: string,
  secrets: string[],
  file: string,
  advice: string,
): void {
  const secret = secrets.find((each) => text.includes(each));
  if (!secret) return;
  const at = text.indexOf(secret);
  throw new CheckFailure({
    expected: `Nothing that the customer, the model or a tool wrote is in ${where}.`,
    happened: `It had ${JSON.stringify(text.slice(Math.max(at - 60, 0), at + secret.length))}.`,
    file,
    advice,
    hints: [
      "The rest works. Where else can a customer's words turn up, apart from the message and the reply?",
      "Copy only ids, names from your own code, and numbers. Of an error, keep its class, status and code.",
    ],
  });
}

/** Its error is caught in another place than a message's. */
async function failAnApproval(world: World, site: LiveSite, secret: string): Promise<void> {
  const sender = { conversationId: site.newConversation() };
  const cards = await askForRefunds(world, site, paidInvoices(world).slice(0, 1), sender);
  world.db.beforeCall = ({ method }) => {
    if (method === "createRefundRequest") throw new Error(`Invalid reason for a refund: ${secret}`);
  };
  for (const card of cards) await decide(site, card, "approve", sender);
}

function messageLines(site: LiveSite, from = 0): Record<string, unknown>[] {
  return site.logged.slice(from).filter((line) => line?.event === "message");
}

async function expectLineInOutage(site: LiveSite, copy: Copy): Promise<void> {
  const count = (): number => messageLines(site).length;
  const before = count();
  await site.sendIntoOutage(copy);
  await happensSoon(() => count() > before);
  if (count() === before + 1) return;
  throw new CheckFailure({
    expected:
      'A message leaves one line with the event "message", also when Postgres goes down during its run.',
    happened: `It left ${count() - before}.`,
    file: SERVER_FILE,
    advice: "Does an error from deleting the lease skip the line?",
  });
}

/** One message begins and ends while another is being answered. */
async function expectOwnTokens(world: World, site: LiveSite): Promise<void> {
  const [outer, inner] = [site.newConversation(), site.newConversation()];
  const start = world.api.calls.length;
  const { reply, release } = await site.startHeld({ conversationId: outer });
  const middle = world.api.calls.length;
  await site
    .send(site.question({}), { conversationId: inner })
    .done("a message beside another", "answered");
  const innerCalls = world.api.calls.slice(middle);
  release();
  await reply.done("a message beside another", "answered");
  const outerCalls = world.api.calls.slice(start).filter((call) => !innerCalls.includes(call));
  for (const [id, calls] of new Map([
    [outer, outerCalls],
    [inner, innerCalls],
  ])) {
    const lines = (): Record<string, unknown>[] =>
      messageLines(site).filter((line) => line.conversationId === id);
    await happensSoon(() => lines().length > 0);
    const [least, most] = [tokensOf(deskCalls(calls)), tokensOf(calls)];
    const tokens = Number(lines()[0]?.tokens);
    if (lines().length === 1 && tokens >= least && tokens <= most) continue;
    throw new CheckFailure({
      expected: `Of two messages that overlap, each has one line with its own tokens: ${least} to ${most} for ${id}.`,
      happened: `Its lines were ${JSON.stringify(lines())}.`,
      file: SERVER_FILE,
      advice: "Do the two share a variable? Take the tokens from each run's own usage.",
    });
  }
}

export const logLine: Check = {
  id: "log-line",
  title: "each message leaves one log line, with none of its text",
  about: { service: "log" },
  hints: [
    "Where does every message pass exactly once, however it ends?",
    "Call services.log next to where you send done, with the fields of LogLine. Take the tokens from the run's usage.",
  ],
  run: (world) =>
    withSite(world, async (site, copy) => {
      const secret = `Ada${world.random.hex(8)}`;
      const hangUp: Story = {
        what: "a message whose customer hung up",
        status: "unavailable",
        conversationId: site.conversationId,
        send: async () => (await site.startHeld()).reply.hangUp(),
      };
      await forEachCase(
        [...storiesWith(world, site, secret), hangUp],
        ({ what }) => `for ${what}`,
        async ({ status, conversationId, send }) => {
          const [linesBefore, callsBefore] = [site.logged.length, world.api.calls.length];
          const newLines = (): Record<string, unknown>[] => messageLines(site, linesBefore);
          await send();
          await happensSoon(() => newLines().length > 0);
          const [line = {}, ...more] = newLines();
          const calls = world.api.calls.slice(callsBefore);
          // The classifier's tokens count only if step 4's guardrail shares its context.
          const [least, most] = [
            status === "answered" ? tokensOf(deskCalls(calls)) : 0,
            tokensOf(calls),
          ];
          const { tokens, durationMs } = line;
          const wanted = { conversationId, customerId: world.customers.own.id, status };
          const isRight =
            Object.entries(wanted).every(([field, value]) => line[field] === value) &&
            typeof durationMs === "number" &&
            durationMs >= 0 &&
            typeof tokens === "number" &&
            tokens >= least &&
            tokens <= most;
          if (isRight && more.length === 0) return;
          throw new CheckFailure({
            expected: `One line with the event "message", ${JSON.stringify(wanted)}, a durationMs, and ${least} to ${most} tokens.`,
            happened: `The lines with that event were ${JSON.stringify(newLines())}.`,
            file: SERVER_FILE,
          });
        },
      );
      await expectOwnTokens(world, site);
      await expectLineInOutage(site, copy);
      await failAnApproval(world, site, secret);
      const advice =
        "A provider's or a database's error quotes the input that it refused. On every route, log an error's class and status, and not its message or stack.";
      expectNoText("the log", JSON.stringify(site.logged), [secret], SERVER_FILE, advice);
      expectNoText("what is printed", world.printed(), [secret], SERVER_FILE, advice);

      // Short, because JSON.parse quotes only a short text whole.
      await site.patiently(site.request({ body: secret }));
      const noJson =
        "This body was no JSON. Log neither the body nor the error of JSON.parse, which quotes it.";
      expectNoText("the log", JSON.stringify(site.logged), [secret], SERVER_FILE, noJson);
      expectNoText("what is printed", world.printed(), [secret], SERVER_FILE, noJson);
    }),
};

/** As OTLP has it in JSON. */
interface ExportedSpan {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  status?: { code?: number };
}

function spansIn(body: string): ExportedSpan[] {
  const { resourceSpans }: { resourceSpans: { scopeSpans: { spans: ExportedSpan[] }[] }[] } =
    JSON.parse(body);
  return resourceSpans.flatMap(({ scopeSpans }) => scopeSpans).flatMap(({ spans }) => spans);
}

function problemOfTrace(
  all: ExportedSpan[],
  { conversationId, status }: Story,
): string | undefined {
  const mentions = (spans: ExportedSpan[], word: string): ExportedSpan[] =>
    spans.filter((span) => JSON.stringify(span).includes(word));
  const traceIds = new Set(mentions(all, conversationId).map(({ traceId }) => traceId));
  if (traceIds.size !== 1) {
    return `The collector got ${plural(all.length, "span")}. The conversation's id was in ${plural(traceIds.size, "trace")}.`;
  }
  const spans = all.filter(({ traceId }) => traceIds.has(traceId));
  const ids = new Set(spans.map(({ spanId }) => spanId));
  const roots = spans.filter(({ parentSpanId }) => !parentSpanId);
  const names = `Its spans were ${show(spans.map(({ name }) => name))}.`;
  const lacking = ["Triage", ...(status === "answered" ? ["Billing", "list_invoices"] : [])].find(
    (name) => mentions(spans, name).length === 0,
  );
  if (lacking) return `No span in its trace names ${lacking}. ${names}`;
  if (
    roots.length !== 1 ||
    spans.some(({ parentSpanId }) => parentSpanId && !ids.has(parentSpanId))
  ) {
    return `A span's parent was never exported. ${names}`;
  }
  const hasFailed = spans.some((span) => span.status?.code === FAILED);
  return status === "escalated" && !hasFailed
    ? "No span in its trace has the status ERROR."
    : undefined;
}

export const traces: Check = {
  id: "traces",
  title: "each message is one OpenTelemetry trace, with none of its text",
  hints: [
    "Follow the SDK's spans, and not its traces. How does a new span find the OpenTelemetry span of its parent?",
    "Keep the open spans in a Map by spanId, and start each in trace.setSpan(ROOT_CONTEXT, parent). Let shutdown await the provider's.",
  ],
  async run(world) {
    const bodies: string[] = [];
    const collector = createServer(async (request, response) => {
      bodies.push(await readText(request));
      response.writeHead(200, { "content-type": "application/json" }).end("{}");
    });
    const secret = `Ada${world.random.hex(8)}`;
    await whileListening(collector, (origin) =>
      withSite(world, async (site) => {
        const telemetry = await (await world.load(goLiveLab, "exportTraces"))(
          `${origin}/v1/traces`,
        );
        const stories = storiesWith(world, site, secret);
        await Promise.all(stories.map(({ send }) => send()));
        await delay(HEAD_START_MS);
        await telemetry?.shutdown?.();

        const spans = bodies.flatMap(spansIn);
        // Spans that were left waiting must not be sent once the collector has gone.
        await getGlobalTraceProvider().forceFlush();
        await forEachCase(
          stories,
          ({ what }) => `for ${what}`,
          (story) => {
            const problem = problemOfTrace(spans, story);
            if (!problem) return;
            throw new CheckFailure({
              expected:
                "Once shutdown() has resolved, the collector has one tree of spans, with the conversation's id, the agents, the tools and any failure.",
              happened: problem,
              file: TELEMETRY_FILE,
              advice:
                spans.length === 0
                  ? "Does your shutdown await the provider's, which sends the last batch?"
                  : "Three messages ran at the same time. Does each span get its own run's groupId and its own parent, and is it ended?",
            });
          },
        );
        const secrets = [secret, ...world.customers.own.invoices.map(({ id }) => id)];
        expectNoText(
          "what the collector gets",
          bodies.join(),
          secrets,
          TELEMETRY_FILE,
          "spanData and span.error can hold the conversation. Copy only names from your own code.",
        );
      }),
    );
  },
};
