// Which conversation the command's arguments mean, and whether they fit it.
import { currentCourse, labelOf, type Step } from "../../course/course.ts";
import { UsageError } from "../../errors.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import {
  type ConversationRecord,
  newRecord,
  readRecord,
  recordNames,
} from "../conversation/record.ts";
import { isPlaygroundName } from "../conversation/settings.ts";
import { modelFlag } from "../live/flags.ts";
import type { ChatOptions } from "./chat-options.ts";

/** Traces of checks start with a step's number, so no chat can take one of their names. */
const NAME = /^[a-z][a-z0-9_-]{0,39}$/;

/** The conversation that the arguments name: a given one, the latest, or a new one. */
export function chooseChatName(given: string | undefined, resume = false): string {
  const names = recordNames();
  const name =
    given?.toLowerCase() ??
    (resume ? names.find((one) => !isPlaygroundName(one)) : freeName(names));
  if (name === undefined) {
    throw new UsageError("There is no conversation to resume. To start one: pnpm lab chat");
  }
  if (/^\d+$/.test(name)) {
    throw new UsageError(`To talk to step ${name}'s desk: pnpm lab chat --step ${name}`);
  }
  if (!NAME.test(name) && !names.includes(name)) {
    throw new UsageError(
      `"${given}" cannot name a conversation. Start with a letter, and use up to 40 letters, ` +
        "digits, - and _. Messages are typed once the chat has started.",
    );
  }
  if (resume && !names.includes(name)) {
    throw new UsageError(
      `There is no conversation "${name}". Saved: ${names.join(", ") || "none"}.`,
    );
  }
  return name;
}

export function openChat(
  name: string,
  step: Step | undefined,
  options: ChatOptions,
): ConversationRecord {
  const {
    seed = DEFAULT_SEED,
    customer,
    plan,
    fault: faults = [],
    live,
    local,
    replay,
    databaseUrl,
  } = options;
  const record = readRecord(name);
  if (!record) {
    const fields = {
      seed,
      stepId: step?.id,
      isLive: Boolean(live || local || replay),
      isLocal: local ? true : undefined,
      isReplay: replay ? true : undefined,
    };
    return newRecord(fields, { customer, plan, faults });
  }
  const refuse = (how: string): never => {
    throw new UsageError(
      `"${name}" began ${how}. Resume it that way, or start a new conversation.`,
    );
  };
  const { settings, storage } = record;
  if (customer && customer !== settings.customer) refuse(`with --customer ${settings.customer}`);
  if ((options.seed ?? record.seed) !== record.seed) refuse(`with --seed ${record.seed}`);
  if (record.isReplay || replay) {
    throw new UsageError(
      `A replay is a conversation of its own, so "${name}" cannot be resumed. Start a new one.`,
    );
  }
  // Each API refuses the ids of items that the other has made.
  const [began, now] = [modelFlagOf(record), modelFlag(options)];
  if (began !== now) refuse(began ? `with ${began}` : `without ${now}`);
  if (storage && (storage === "server") !== (databaseUrl !== undefined)) {
    refuse(`${withOrWithout(storage === "server")} --database-url`);
  }
  // A chat may follow the desk through the numbered steps. Any other exercise has services of its own.
  const own = currentCourse().steps.find(({ id }) => id === record.stepId);
  if (record.stepId !== undefined && !own) refuse(`with --lab and the folder of ${record.stepId}`);
  const mayMove = step?.core && (!own || own.core) && !isPlaygroundName(name);
  if (step && step !== own && !mayMove)
    refuse(`with ${own ? labelOf(own).toLowerCase() : "your support desk"}`);
  return {
    ...record,
    stepId: step?.id ?? record.stepId,
    settings: { ...settings, plan: plan ?? settings.plan, faults },
  };
}

export function modelFlagOf({ isLive, isLocal }: ConversationRecord): string | undefined {
  return modelFlag({ live: isLive, local: isLocal });
}

function freeName(names: string[]): string {
  const numbers = names.map((name) => Number(/^chat-(\d{1,9})$/.exec(name)?.[1] ?? 0));
  return `chat-${Math.max(0, ...numbers) + 1}`;
}

function withOrWithout(isWith: boolean): string {
  return isWith ? "with" : "without";
}
