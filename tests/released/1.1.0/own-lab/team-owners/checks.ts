// The lab's contract and its checks. docs/own-labs.md in the workbook explains both.
import {
  type Check,
  CheckFailure,
  defineStep,
  exported,
  fileOf,
  show,
  type World,
} from "agents-workbook/kit";

/** What the learner's files must export. The lesson says the same in words. */
export const step = defineStep({
  id: "team-owners",
  title: "Team owners",
  files: {
    "answer.ts": {
      answer:
        exported<
          (question: string, findOwner: (team: string) => Promise<string>) => Promise<string>
        >(),
    },
  },
});

/** Asks about a team. The model is cued to call the tool, and then to retell what the tool gave. */
async function ask(world: World, findOwner: (team: string) => Promise<string>) {
  const answer = await world.load(step, "answer");
  const team = `team-${world.random.hex(4)}`;
  const question = `Who owns ${team}?`;
  world.model.cue(question, { calls: [{ tool: "find_owner", values: [team] }] });
  return { team, reply: String(await answer(question, findOwner)) };
}

const namesOwner: Check = {
  id: "names-owner",
  title: "the reply names the team's owner",
  hints: [
    "The model knows only what a tool tells it. Does the agent have the tool?",
    "Call findOwner with the tool's argument, and return what it gives.",
  ],
  async run(world) {
    const id = world.random.hex(4);
    const ownerOf = (team: string): string => `owner-${id}-of-${team}`;
    const { team, reply } = await ask(world, async (team) => ownerOf(team));
    if (reply.includes(ownerOf(team))) return;
    throw new CheckFailure({
      expected: `The reply names ${show(ownerOf(team))}.`,
      happened: `It was ${show(reply)}.`,
      file: fileOf(step, "answer"),
    });
  },
};

const hidesErrors: Check = {
  id: "hides-errors",
  title: "an error's message stays out of the reply",
  hints: [
    "What does the model get when a tool throws?",
    "Give the tool an errorFunction that returns a fixed text.",
  ],
  async run(world) {
    const secret = `password-${world.random.hex(8)}`;
    let wasAsked = false;
    const { reply } = await ask(world, async () => {
      wasAsked = true;
      throw new Error(`Cannot connect with ${secret}`);
    });
    if (wasAsked && !reply.includes(secret)) return;
    throw new CheckFailure({
      expected: "When findOwner throws, the reply holds nothing of the error.",
      happened: wasAsked ? `It was ${show(reply)}.` : "findOwner was never called.",
      file: fileOf(step, "answer"),
    });
  },
};

export const checks: Check[] = [namesOwner, hidesErrors];
