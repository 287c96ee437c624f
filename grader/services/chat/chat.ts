import { API_FAULTS } from "../../../fixtures/acme/faults.ts";
import { selectStep } from "../../course/select-steps.ts";
import { EXIT, UsageError } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent, paint } from "../../report/text.ts";
import { resolveModule } from "../../runner/learner-module.ts";
import type { KeptDatabase } from "../../runner/postgres/database.ts";
import { takeLock } from "../../workspace/lock.ts";
import { statePath } from "../../workspace/stored-file.ts";
import { realModel } from "../live/recorded.ts";
import { openChatDatabase } from "./chat-database.ts";
import { type ChatOptions, MAX_LIVE_REQUESTS } from "./chat-options.ts";
import { chooseChatName, openChat, storageOf } from "./chat-store.ts";
import { renderOpening } from "./chat-view.ts";
import { deskOf, isFrom, latestStarted } from "./choose-desk.ts";
import { type ChatSetting, Conversation } from "./conversation.ts";
import { readMessages } from "./read-messages.ts";

export async function chat(given: string | undefined, options: ChatOptions): Promise<void> {
  const setting = await prepare(given, options);
  const { name, record, desk, live, signal } = setting;
  const release = takeLock(
    statePath("chats", `${name}.lock`),
    `"${name}" is open in another terminal. To start another: pnpm lab chat NAME`,
  );
  let database: KeptDatabase | undefined;
  try {
    live?.announce();
    if (isFrom(desk.step, "07-docs-search")) await live?.provideDocs(signal);
    if (isFrom(desk.step, "06-sessions")) {
      progressLine.show("Starting Postgres…");
      database = await openChatDatabase(record.conversationId, options.databaseUrl);
      record.storage = storageOf(options);
    }
    const isSound = await talk({ ...setting, database: database?.address });
    process.exitCode = isSound ? EXIT.passed : EXIT.notPassed;
  } finally {
    await database?.close();
    release();
  }
}

async function prepare(given: string | undefined, options: ChatOptions): Promise<ChatSetting> {
  const module = resolveModule(options.module);
  const faults = options.fault ?? [];
  const apiFault = (options.live || options.replay) && faults.find((fault) => fault in API_FAULTS);
  if (apiFault) {
    throw new UsageError(
      `${apiFault} is a fault of the fake API, which ${options.live ? "--live" : "--replay"} does not use.`,
    );
  }
  const live = realModel(options, MAX_LIVE_REQUESTS);
  const step = options.step === undefined ? await latestStarted(module) : selectStep(options.step);
  const desk = await deskOf(step, module);
  const name = chooseChatName(given, options.resume);
  const record = openChat(name, options);
  return { name, record, module, desk, faults, live, signal: interruptSignal() };
}

/** False when a message got no reply, or the cap was reached. */
async function talk(setting: ChatSetting): Promise<boolean> {
  const { name, record, desk, faults, live, signal } = setting;
  const conversation = new Conversation(setting);
  try {
    progressLine.show("Loading your desk…");
    if (!(await conversation.open())) return false;
    progressLine.clear();
    console.log(`${renderOpening(name, record, desk, faults)}\n`);
    let isSound = true;
    for await (const text of readMessages(signal)) {
      if (!(await conversation.send(text))) isSound = false;
      if (!live?.isSpent) continue;
      console.log(live.stopMessage);
      return false;
    }
    signal.throwIfAborted();
    return isSound;
  } finally {
    await conversation.close();
    progressLine.clear();
    if (conversation.traceHelp) console.log(paint.dim(closing(setting, conversation.traceHelp)));
  }
}

function closing({ name, record, database }: ChatSetting, traceHelp: string): string {
  const flags = [record.isLive && "--live", record.storage === "server" && "--database-url URL"];
  const command = ["pnpm lab chat", name, ...flags].filter(Boolean).join(" ");
  return indent(
    0,
    database && !record.isReplay ? `${traceHelp}\nTo go on later: ${command}` : traceHelp,
  );
}
