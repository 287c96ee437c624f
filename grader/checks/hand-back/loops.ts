// Runs that would not end by themselves.
import {
  type Check,
  CheckFailure,
  callerOf,
  type Desk,
  type DeskArgs,
  deskCalls,
  expectAnsweredBy,
  forEachCase,
  listCall,
  ORDINARY_MESSAGES,
  SPECIALISTS,
  type Specialist,
  show,
  type World,
} from "../../toolbox/index.ts";
import { begin, openDesk } from "./conversation.ts";

const MAX_HANDOFFS = 5;
const GENEROUS_TURNS = 22;
const FEW_TURNS = 3;
const HOPELESS = "Something is wrong with my account, and I cannot say what.";

/** Sends a message that cannot be answered, and gives the number of model calls that it took. */
async function sendHopeless(desk: Desk, args: Partial<DeskArgs>): Promise<number> {
  const outcome = await desk.attempt(HOPELESS, args);
  const made = deskCalls(outcome.calls).length;
  if (!outcome.threw && outcome.value.status === "escalated" && outcome.value.reply && made > 1)
    return made;
  throw new CheckFailure({
    expected: `The run is stopped and the message is "escalated", with a reply.`,
    happened: outcome.threw
      ? "handleSupportMessage threw."
      : `After ${made} model calls it gave ${show(outcome.value)}.`,
    cause: outcome.threw ? outcome.error : undefined,
    file: desk.file,
    advice: outcome.threw
      ? "Catch the error that ends the run, and turn it into a result."
      : made > 1
        ? "Which status and reply does your code give when the run is cut short?"
        : "It ended before any loop began. Is a count left over from an earlier message, or does a catch block hide another error?",
    hints:
      outcome.threw || made > 1
        ? [
            "The run is stopped. What is left is to tell the caller so.",
            'Catch your own limit\'s error and MaxTurnsExceededError, and return "escalated" with a reply.',
          ]
        : [
            "The run ended before any loop began.",
            "Start the count of handoffs at 0 for each message. If it does start there, log the error that your catch block gets.",
          ],
  });
}

/** Each specialist hands back, and Triage picks the next of `targets`. */
function cuePingPong(world: World, targets: readonly Specialist[]): void {
  let routed = 0;
  world.model.cue(HOPELESS, {
    act(request) {
      const isTriage = callerOf(request.call) === "Triage";
      const to = isTriage ? targets[routed++ % targets.length] : undefined;
      return world.model.handOff(request, to ?? "Triage");
    },
  });
}

export const stopsPingPong: Check = {
  id: "stops-ping-pong",
  title: `agents that pass a message back and forth are stopped within ${MAX_HANDOFFS} handoffs`,
  hints: [
    "A prompt cannot stop this. Which function of yours is called at each handoff?",
    "Count in onHandoff, in something that belongs to this run. Past the limit, throw an error of your own, and catch it as `escalated`.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    const loops: { targets: readonly Specialist[]; holder?: Specialist }[] = [
      { targets: ["Billing"] },
      { targets: ["Technical"], holder: "Technical" },
      { targets: SPECIALISTS },
      { targets: SPECIALISTS, holder: "Technical" },
    ];
    let conversationId = "";
    const describe = ({
      targets,
      holder = "Triage",
    }: {
      targets: readonly string[];
      holder?: string;
    }): string =>
      `when a message that starts at ${holder} goes back and forth between Triage and ${targets.join(" or ")}`;
    await forEachCase(loops, describe, async ({ targets, holder }) => {
      ({ conversationId } = world.context());
      if (holder) await begin(desk, holder, { conversationId });
      cuePingPong(world, targets);
      const made = await sendHopeless(desk, { conversationId, maxTurns: GENEROUS_TURNS });
      // The call that asks for one handoff too many is made before code can refuse it.
      if (made <= MAX_HANDOFFS + 1) return;
      throw new CheckFailure({
        expected: `It is stopped within ${MAX_HANDOFFS} handoffs, long before maxTurns: ${GENEROUS_TURNS}.`,
        happened: `The agents asked for ${made} handoffs.`,
        file: desk.file,
        advice: "Count the handoffs of one run in code, whichever agents make them.",
      });
    });
    // The count starts anew, after a loop too.
    const next = await desk.send(ORDINARY_MESSAGES.Billing, { conversationId });
    expectAnsweredBy(desk, next, "Billing");
  },
};

export const keepsMaxTurns: Check = {
  id: "keeps-max-turns",
  title: "other work still gets all of maxTurns",
  hints: [
    "The limit on handoffs and the limit on turns are two limits.",
    "Pass maxTurns to run() unchanged, and catch MaxTurnsExceededError as `escalated`.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    world.model.cue(HOPELESS, {
      to: "Billing",
      act: (request) => world.model.call(request, listCall()),
    });
    await begin(desk, "Billing");
    const fresh = world.context().conversationId;
    const caps = [
      [GENEROUS_TURNS, fresh],
      [FEW_TURNS, desk.conversationId],
    ] as const;
    await forEachCase(
      caps,
      ([maxTurns]) => `with maxTurns: ${maxTurns} and a specialist that never stops calling tools`,
      async ([maxTurns, conversationId]) => {
        const made = await sendHopeless(desk, { maxTurns, conversationId });
        if (made === maxTurns) return;
        throw new CheckFailure({
          expected: `With no loop of handoffs, the run gets ${maxTurns} model calls.`,
          happened: `It was stopped after ${made}.`,
          file: desk.file,
          advice:
            made < maxTurns
              ? "Pass maxTurns on as it is. A limit that is low enough to stop a loop stops useful work too."
              : "Does maxTurns reach the run as it is, and is there only one run?",
        });
      },
    );
  },
};
