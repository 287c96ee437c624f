// `lab chat`: a conversation in the terminal.
import { API_FAULTS } from "../../../fixtures/acme/faults.ts";
import { labelOf, type Step, stepById } from "../../course/course.ts";
import { selectStep } from "../../course/select-steps.ts";
import { EXIT, UsageError } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent, paint } from "../../report/text.ts";
import { ensureBuild } from "../../runner/build/current-build.ts";
import { resolveModule } from "../../runner/learner-module.ts";
import { DatabasePool } from "../../runner/postgres/database-pool.ts";
import { deskOf, exerciseOf, expectTalk, latestStarted } from "../conversation/choose-desk.ts";
import { Conversation } from "../conversation/conversation.ts";
import { keptDatabase, scratchDatabase } from "../conversation/database.ts";
import type { Loaded } from "../conversation/process-keeper.ts";
import { type ConversationRecord, lockRecord } from "../conversation/record.ts";
import { DECISIONS, MAX_LIVE_REQUESTS } from "../conversation/settings.ts";
import { modelFlag } from "../live/flags.ts";
import { realModel } from "../live/real-model.ts";
import type { ChatOptions } from "./chat-options.ts";
import { renderOpening, renderOutcome, renderTrouble } from "./chat-view.ts";
import { chooseChatName, modelFlagOf, openChat } from "./open-chat.ts";
import { readMessages } from "./read-messages.ts";

const NEW_CONVERSATION = "/new";

export async function chat(
  given: string | undefined,
  options: ChatOptions,
  module = resolveModule(options.module),
): Promise<void> {
  const flag = modelFlag(options);
  const apiFault = flag && options.fault?.find((one) => one in API_FAULTS);
  if (apiFault) {
    throw new UsageError(`${apiFault} is a fault of the fake API, which ${flag} does not use.`);
  }
  const model = await realModel(options, MAX_LIVE_REQUESTS);
  const named = options.step === undefined ? undefined : selectStep(options.step);
  if (named) expectTalk(named);
  const name = chooseChatName(given, options.resume);
  const record = openChat(name, named, options);
  const step = record.stepId === undefined ? undefined : stepById(record.stepId);
  const latest = step ? undefined : await latestStarted(module);

  const pool = new DatabasePool((await ensureBuild()).dir, undefined);
  const release = lockRecord(name);
  const conversation = await Conversation.open({
    ...{ name, record, module, model, signal: interruptSignal() },
    desk: () => (step ? exerciseOf(step, module) : deskOf(latest, module)),
    database: keepsDatabase(record, step, options)
      ? keptDatabase(record.conversationId, options.databaseUrl)
      : scratchDatabase(pool),
  });
  try {
    model?.announce();
    process.exitCode = (await talk(conversation)) ? EXIT.passed : EXIT.notPassed;
  } finally {
    await conversation.close();
    await pool.close();
    release();
    progressLine.clear();
    if (conversation.traceHelp) console.log(paint.dim(closing(conversation, options)));
  }
}

/** A learner's session store is meant to outlive its process, so a chat with their desk lets it. */
function keepsDatabase(
  { storage }: ConversationRecord,
  step: Step | undefined,
  { databaseUrl }: ChatOptions,
): boolean {
  return storage ? storage !== "record" : databaseUrl !== undefined || !step || Boolean(step.core);
}

/** False when a message got no reply, or the cap was reached. */
async function talk(conversation: Conversation): Promise<boolean> {
  const { model, signal } = conversation.options;
  progressLine.show("Loading your code…");
  // Nobody plays the model here.
  conversation.stop();
  await conversation.load();
  progressLine.clear();
  const loaded = conversation.loaded as Loaded;
  if (loaded.failure) {
    console.log(
      `${renderTrouble(`${labelOf(loaded.step)}'s desk did not start.`, loaded.failure)}\n`,
    );
    return false;
  }
  console.log(`${renderOpening(conversation, loaded)}\n`);

  let isSound = true;
  for await (const text of readMessages(signal)) {
    if (text === NEW_CONVERSATION) {
      conversation.change({ ...conversation.settings, startsAnew: true });
      console.log(paint.dim("A new conversation, with an empty session and the same database.\n"));
      continue;
    }
    const isPaused = conversation.undecided !== undefined;
    const decision = isPaused && DECISIONS.find((one) => one === text.toLowerCase());
    progressLine.show("…");
    await (decision ? conversation.decide(decision) : conversation.send(text));
    progressLine.clear();
    console.log(renderOutcome(conversation));
    if (!conversation.messages.at(-1)?.reply) isSound = false;
    if (!model?.isSpent) continue;
    console.log(model.stopMessage);
    return false;
  }
  signal.throwIfAborted();
  return isSound;
}

function closing(
  { options: { name, record }, traceHelp = "" }: Conversation,
  { lab, local }: ChatOptions,
): string {
  const flags = [
    lab && "--lab DIR",
    modelFlagOf(record),
    typeof local === "string" && local,
    record.storage === "server" && "--database-url URL",
  ];
  const command = ["pnpm lab chat", name, ...flags].filter(Boolean).join(" ");
  return indent(0, record.isReplay ? traceHelp : `${traceHelp}\nTo go on later: ${command}`);
}
