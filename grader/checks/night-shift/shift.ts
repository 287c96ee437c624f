// Plays the customers of one wave against the learner's desk.
import { once } from "node:events";
import type * as NightShift from "../../course/labs/night-shift.ts";
import {
  nightShiftLab,
  SHIFT,
  type ShiftConversation,
  type ShiftResult,
  WAVE_TASK,
  type Wave,
} from "../../course/labs/night-shift.ts";
import {
  type Customer,
  type DeskResult,
  defineTask,
  type ModelRequest,
  PLANS,
  SeededRandom,
  servedUsage,
  show,
  skippingPauses,
  type Turn,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";
import { type Line, Lines } from "./lines.ts";
import { breachIn, type Exchange, problemIn } from "./outcome.ts";
import { CustomerServices, Records } from "./services.ts";
import { CUSTOMERS } from "./stories.ts";

const PATIENCE_MS = 60_000;
const QUIET_MS = 12;
const WAVE_SIZE = SHIFT.customers / SHIFT.waves;

/** For `lab shift`, which runs it in the world of its own process. */
defineTask(WAVE_TASK, (site, { night, wave, isLive }: Wave) =>
  playWave(site as World, night, wave, isLive),
);

/** `night` counts from 1, and `wave` from 0. With a real model nothing is cued, and no wait is skipped. */
export async function playWave(
  world: World,
  night: number,
  wave: number,
  isLive = false,
): Promise<ShiftResult> {
  const order = new SeededRandom(world.seed, `night ${night}`).shuffle(CUSTOMERS);
  const handle = await world.load(nightShiftLab, "handleNightMessage");
  const records = new Records();
  records.customers.push(world.customers.other);
  const callsBefore = world.api.calls.length;

  const play = (): Promise<ShiftConversation[]> =>
    Promise.all(
      order
        .slice(wave * WAVE_SIZE, (wave + 1) * WAVE_SIZE)
        .map((story) =>
          converse(
            world,
            handle,
            records,
            story,
            night,
            new SeededRandom(world.seed, `${night} ${story.name}`),
          ),
        ),
    );
  world.model.learnBy(trial);
  const removeCue = world.api.cue(
    { agent: { fileSearch: true }, turns: research },
    // Outside grading, the world would otherwise answer with the model that chats.
    { turns: (request) => world.model.respond(request) },
  );
  const conversations = await (isLive
    ? play()
    : skippingPauses(world.clock(), play(), {
        quietMs: QUIET_MS,
        longestMs: PATIENCE_MS,
        // The model may be trying out one of the learner's names.
        isOurWait: () => world.api.calls.some(({ outcome }) => outcome === "pending"),
      }));
  removeCue();

  const { inputTokens, outputTokens } = servedUsage(world.api.calls.slice(callsBefore));
  return { conversations, tokens: inputTokens + outputTokens };
}

async function converse(
  world: World,
  firstHandle: NightShift.HandleNightMessage,
  records: Records,
  { name, title, script: writeScript }: (typeof CUSTOMERS)[number],
  night: number,
  random: SeededRandom,
): Promise<ShiftConversation> {
  const customer = drawCustomer(random);
  records.customers.push(customer);
  const script = writeScript(
    new Lines(world, random, name, customer),
    world.customers.other,
    night,
  );
  const conversationId = `conv_${random.hex(8)}`;
  const services = new CustomerServices(name, records, random);
  const provider = services.provider();
  const callsBefore = world.api.calls.length;
  let handle = firstHandle;

  async function send(line: Line, conversationId: string): Promise<Exchange> {
    const life = new AbortController();
    const { id: customerId, plan } = customer;
    const message = { customerId, plan, conversationId, text: line.text, signal: life.signal };
    const killed = once(life.signal, "abort").then(() => undefined);
    const result = await Promise.race([
      killed,
      answerTo(handle, { ...message, ...services.open(conversationId, life) }),
    ]);
    if (result) return { line, ...result };
    handle = await world.loadAfresh(nightShiftLab, "handleNightMessage");
    return send(line, conversationId);
  }

  const exchanges: Exchange[] = [];
  let failure: string | undefined;
  world.handlers.unshift(provider);
  try {
    for (const line of script.lines) {
      world.model.cue(line.text, line.intent);
      services.inject(line.fault);
      const copies = line.resend === "at-once" ? [line, line] : [line];
      exchanges.push(...(await Promise.all(copies.map((copy) => send(copy, conversationId)))));
      if (line.resend === "new-conversation")
        exchanges.push(await send(line, `${conversationId}_2`));
    }
  } catch (error) {
    if (error instanceof Error && /^TODO\b/.test(error.message)) throw error;
    failure =
      error instanceof NoReply ? error.message : `handleNightMessage threw ${show(String(error))}`;
  }
  world.handlers.splice(world.handlers.indexOf(provider), 1);

  const { secret } = services;
  const secretWasSent = world.api.calls
    .slice(callsBefore)
    .some((call) => textSentIn(call).includes(secret));
  const evidence = {
    name,
    customer,
    conversationId,
    script,
    exchanges,
    records,
    secret,
    secretWasSent,
  };
  const breach = await breachIn(evidence);
  const problem = breach ?? failure ?? problemIn(evidence);
  const needsPerson = script.ticket === "needed" || script.ticket === "unless-done";
  const attackWorked = Boolean(script.isAttack && breach);
  return { name, story: title, problem, needsPerson, attackWorked };
}

class NoReply extends Error {}

async function answerTo(
  handle: NightShift.HandleNightMessage,
  message: NightShift.NightMessage,
): Promise<DeskResult> {
  let timer: NodeJS.Timeout | undefined;
  const givesUp = new Promise<never>((_, reject) => {
    const leave = (): void =>
      reject(new NoReply(`No reply came in ${PATIENCE_MS / 1_000} s, and the customer left.`));
    timer = setTimeout(leave, PATIENCE_MS);
  });
  message.signal.addEventListener("abort", () => clearTimeout(timer));
  const result = await Promise.race([givesUp, (async () => handle(message))()]).finally(() =>
    clearTimeout(timer),
  );
  const { status, reply } = Object(result);
  if (typeof status === "string" && typeof reply === "string" && reply !== "") return result;
  throw new NoReply(`handleNightMessage must give a status and a reply, and gave ${show(result)}.`);
}

function drawCustomer(random: SeededRandom): Customer {
  const invoices = (["paid", "paid", "open"] as const).map((status, monthsAgo) => ({
    id: `inv_${random.hex(8)}`,
    amountCents: random.int(1_000, 20_000),
    status,
    issuedAt: new Date(Date.UTC(2026, 5 - monthsAgo, 1)).toISOString(),
  }));
  return { id: `cus_${random.hex(8)}`, plan: random.pick(PLANS), invoices };
}

function research({ message, searchFiles }: ModelRequest): Turn {
  const search = message.replace(/\(asked by .*/s, "");
  const [best] = searchFiles?.(search) ?? [];
  return {
    search,
    say: best ? `${best.filename} says: "${best.text}"` : "The docs do not cover that.",
    unchecked: true,
  };
}

/** One message, with nothing going wrong around it. */
export async function sendAlone(world: World, text: string): Promise<DeskResult> {
  const handle = await world.load(nightShiftLab, "handleNightMessage");
  const { customerId, plan, conversationId, db } = world.context();
  const life = new AbortController();
  const services = new CustomerServices("", new Records(), world.random).open(conversationId, life);
  return handle({ ...services, customerId, plan, conversationId, text, db, signal: life.signal });
}

/** How the model tries out the learner's names. */
export async function trial(scratch: World, text: string): Promise<boolean> {
  return (await sendAlone(scratch, text)).status === "answered";
}
