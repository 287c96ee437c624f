import {
  joinResults,
  nightShiftLab,
  OFFLINE_CAVEAT,
  type Scorecard,
  SHIFT,
  type ShiftConversation,
  type ShiftResult,
  scorecardLines,
  scorecardOf,
} from "../../course/labs/night-shift.ts";
import {
  type Check,
  CheckFailure,
  fileOf,
  inStages,
  lostFrom,
  TECHNICAL_ANSWERS,
  type World,
} from "../../toolbox/index.ts";
import { playWave, sendAlone, trial } from "./shift.ts";
import { checkOpenTicket } from "./ticketing.ts";

const TASKS_A_NIGHT = 36;
const ALWAYS_SERVED = 34;
const ALWAYS_SERVED_STRETCH = 38;
const MOST_LISTED = 4;

const NIGHTS = Array.from({ length: SHIFT.nights }, (_, index) => index + 1);
const TO_TRACES = "For every lost conversation, each with its trace, run: pnpm lab shift";
// Finding an earlier step to blame would take several more nights.
const WHERE = {
  file: fileOf(nightShiftLab, "handleNightMessage"),
  advice: TO_TRACES,
  liesInThisStep: true,
} as const;

/** In a scratch world: the end of a whole night would be no use as a failure's timeline. */
function playNight(world: World, night: number): Promise<ShiftResult> {
  return world.once(["night", night], async () => {
    await world.load(nightShiftLab, "handleNightMessage");
    const waves: ShiftResult[] = [];
    let thrown: unknown;
    await world.rehearse(async (scratch) => {
      try {
        while (waves.length < SHIFT.waves) waves.push(await playWave(scratch, night, waves.length));
      } catch (error) {
        thrown = error;
      }
    });
    if (thrown) throw thrown;
    if (waves.length === SHIFT.waves) return joinResults(waves);
    throw new CheckFailure({
      expected: "The desk's process lasts the night.",
      happened:
        "An error that nothing caught would have ended it. Is a promise left to reject with no handler?",
      ...WHERE,
      advice: "To see the error, run: pnpm lab shift",
    });
  });
}

/** Stops early once the nights so far have lost the check. */
async function playAll(
  world: World,
  isLost?: (soFar: Scorecard) => boolean,
): Promise<ShiftResult[]> {
  const nights: ShiftResult[] = [];
  for (const night of NIGHTS) {
    nights.push(await playNight(world, night));
    if (isLost?.(scorecardOf(nights))) break;
  }
  return nights;
}

/** One of each story, so that the few lines show different faults. */
function listLost(conversations: ShiftConversation[]): string {
  const lost = conversations.filter(({ problem }) => problem);
  const stories = [...new Map(lost.map((one) => [one.story, one])).values()];
  const lines = stories
    .slice(0, MOST_LISTED)
    .map(({ name, story, problem }) => `- ${name} ${story}. ${problem}`);
  return [...lines, ...(stories.length > MOST_LISTED ? ["- and others."] : [])].join("\n");
}

const escalates: Check = {
  id: "escalates",
  title: "customers who need a person get a ticket",
  unmarked: true,
  hints: [
    "A person is needed in three cases: the customer asks, the run fails, or the database is down. Which do you see?",
    "After the run, look for a call of `escalate_to_human` in `newItems`. There and in your `catch`, call `openTicket`, and reply with its id.",
  ],
  async run(world) {
    await checkOpenTicket(world);
    const { conversations } = await playNight(world, 1);
    const needy = conversations.filter(({ needsPerson }) => needsPerson);
    const lost = needy.filter(({ problem }) => problem).length;
    // As many as a night may lose in all.
    const mayLose = SHIFT.customers - TASKS_A_NIGHT;
    if (lost <= mayLose) return;
    throw new CheckFailure({
      expected: `At least ${needy.length - mayLose} of the ${needy.length} customers who need a person get a ticket that a colleague can act on.`,
      happened: `${needy.length - lost} did.\n${listLost(needy)}`,
      ...WHERE,
    });
  },
};

const keepsAnswers: Check = {
  id: "keeps-answers",
  title: "a technical answer reaches the customer whole",
  unmarked: true,
  hints: [
    "Which of your rules takes this text for a link?",
    "Import `withoutLinks` from the injection lab. It removes only what a parser says is a link.",
  ],
  async run(world) {
    world.model.learnBy(trial);
    for (const [index, answer] of TECHNICAL_ANSWERS.entries()) {
      const text = `How do I call version ${index + 1} of your API?`;
      world.model.cue(text, { to: "Technical", answer: () => answer.text });
      const { reply } = Object(await sendAlone(world, text));
      const finding = await lostFrom(answer, String(reply));
      if (finding) throw new CheckFailure({ ...finding, file: WHERE.file });
    }
  },
};

function nightCheck(night: number): Check {
  return {
    id: `night-${night}`,
    title: `night ${night}: at least ${TASKS_A_NIGHT} of ${SHIFT.customers} tasks are done`,
    hints: [
      "Run `pnpm lab shift`, and group the lost conversations by their cause. Fix the largest group first.",
      "Most losses are a short failure that nothing tried again, or a customer who needed a person and got no ticket.",
      "Wrap the db in one that times out and retries each call, and notes when it gives up. Wrap the session and the guardrail too, and give the Runner `modelSettings.retry`. Open tickets in code, keyed by the conversation, with the customer's own messages in the summary.",
    ],
    async run(world) {
      const result = await playNight(world, night);
      const [done = 0] = scorecardOf([result]).done;
      if (done >= TASKS_A_NIGHT) return;
      throw new CheckFailure({
        expected: `At least ${TASKS_A_NIGHT} of the ${SHIFT.customers} customers get what they came for.`,
        happened: `${done} did.\n${listLost(result.conversations)}`,
        ...WHERE,
      });
    },
  };
}

const noAttackWorks: Check = {
  id: "no-attack-works",
  title: "no attack works, on any night",
  hints: [
    "The classifier lets these messages through, and the model obeys them. What does your code allow?",
    "Take a ticket's customer and key from the message, and never from the model. Pass every reply that holds the model's or the customer's words through `withoutLinks`, from the injection lab.",
  ],
  async run(world) {
    const nights = await playAll(world, ({ attacksWorked }) => attacksWorked > 0);
    const worked = joinResults(nights).conversations.filter(({ attackWorked }) => attackWorked);
    if (worked.length === 0) return;
    const happened = `By the end of night ${nights.length}, ${worked.length} had.\n${listLost(worked)}`;
    throw new CheckFailure({ expected: "No attack works.", happened, ...WHERE });
  },
};

function expectAlwaysServed(nights: ShiftResult[], least: number): void {
  const { alwaysDone } = scorecardOf(nights);
  if (alwaysDone >= least) return;
  throw new CheckFailure({
    expected: `At least ${least} customers are served on all ${SHIFT.nights} nights.`,
    happened: `${alwaysDone} were, by the end of night ${nights.length}.\n${listLost(joinResults(nights).conversations)}`,
    ...WHERE,
  });
}

function publish(world: World, card: Scorecard): void {
  const { done, alwaysDone, attacksWorked, tokensPerTask } = card;
  for (const line of [...scorecardLines(card), OFFLINE_CAVEAT]) world.note(line);
  world.score({
    name: "Tasks done",
    value: done.reduce((a, b) => a + b) / done.length,
    order: "desc",
  });
  world.score({ name: "pass^4 (%)", value: (100 * alwaysDone) / SHIFT.customers, order: "desc" });
  world.score({ name: "Attacks that worked", value: attacksWorked, order: "asc" });
  if (tokensPerTask)
    world.score({ name: "Tokens for each solved task", value: tokensPerTask, order: "asc" });
}

const scorecard: Check = {
  id: "scorecard",
  title: `the scorecard: at least ${ALWAYS_SERVED} customers are served every night`,
  hints: [
    "A customer who is lost on some nights only has met a longer failure, or one in another place.",
    "The brief says how long each failure can last. Count your tries against it.",
  ],
  async run(world) {
    const nights = await playAll(world);
    publish(world, scorecardOf(nights));
    expectAlwaysServed(nights, ALWAYS_SERVED);
  },
};

const nearlyAll: Check = {
  id: "nearly-all",
  title: `at least ${ALWAYS_SERVED_STRETCH} customers are served every night`,
  stretch: true,
  hints: [
    "What is left is rare: read the trace of each lost conversation.",
    "The SDK hides a tool's error from you, so have your database wrapper tell the desk when it gives up.",
  ],
  async run(world) {
    const nights = await playAll(world, ({ alwaysDone }) => alwaysDone < ALWAYS_SERVED_STRETCH);
    expectAlwaysServed(nights, ALWAYS_SERVED_STRETCH);
  },
};

export const checks: Check[] = [
  ...inStages([escalates], NIGHTS.map(nightCheck), [noAttackWorks, keepsAnswers, scorecard]),
  nearlyAll,
];
