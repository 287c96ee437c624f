// The two ways to ask for a review, behind one interface.
import type * as FanOut from "../../course/labs/fan-out.ts";
import { fanOutLab } from "../../course/labs/fan-out.ts";
import {
  attempt,
  CheckFailure,
  type ModelCall,
  type SupportContext,
  show,
  type World,
} from "../../toolbox/index.ts";
import { cueReview, openings, type Script } from "./model.ts";
import { type StandingText, SUBJECTS, type Subject, standingTextOf } from "./subjects.ts";

export const THREE_SUBJECTS = ["invoices", "API status", "webhooks status"] as const;

export interface Way {
  file: string;
  exportName: "reviewAccount" | "reviewFixedSubjects";
  subjects: readonly Subject[];
  /** The customer's message, where there is one. */
  text?: string;
}

export interface Reviewed extends Way {
  standing: StandingText;
  result: FanOut.Review;
  calls: ModelCall[];
}

type Ask = (context?: SupportContext, expected?: string) => Promise<Reviewed>;

export function orchestrated(subjects: readonly Subject[] = THREE_SUBJECTS): Way {
  const text = `Please review my account today: ${subjects.slice(0, -1).join(", ")} and ${subjects.at(-1)}`;
  return { file: "extras/fan-out/orchestrated.ts", exportName: "reviewAccount", subjects, text };
}

export const fixed: Way = {
  file: "extras/fan-out/fixed.ts",
  exportName: "reviewFixedSubjects",
  subjects: THREE_SUBJECTS,
};

/** Cues the model, and gives a function that asks for one review. */
export async function prepare(world: World, way: Way, mishaps?: Script["mishaps"]): Promise<Ask> {
  const standing = await world.once(["standing", way.exportName], () => learnStanding(world, way));
  world.model.learnBy(async (scratch) => {
    const { result } = await (await cued(scratch, way, { ...way, standing }))();
    return !/missing/i.test(result.answer);
  });
  return cued(world, way, { ...way, standing, mishaps });
}

export async function review(world: World, way: Way): Promise<Reviewed> {
  return (await prepare(world, way))();
}

/** Starts a worker on each subject, to see which words they all have in common. */
async function learnStanding(world: World, way: Way): Promise<StandingText> {
  const widest = way.text ? orchestrated(SUBJECTS) : way;
  const mishaps = Object.fromEntries(
    SUBJECTS.map((subject) => [subject, () => ({ say: "-", unchecked: true })]),
  );
  const { api } = await world.rehearse(async (scratch) => {
    await (await cued(scratch, widest, { ...widest, standing: standingTextOf([]), mishaps }))();
  });
  return standingTextOf(openings(api.calls));
}

async function cued(world: World, way: Way, script: Script): Promise<Ask> {
  const { file, exportName, text } = way;
  const start = (await world.load(fanOutLab, exportName)) as (
    ...args: unknown[]
  ) => Promise<FanOut.Review>;
  cueReview(world, script);
  return async (context = world.context(), expected = "The review resolves.") => {
    const outcome = await attempt(world, () => (text ? start(text, context) : start(context)));
    if (outcome.threw) {
      const happened = `${exportName} threw.`;
      throw new CheckFailure({ expected, happened, file, cause: outcome.error });
    }
    const { value: result, calls } = outcome;
    if (typeof result?.answer === "string") {
      return { ...way, standing: script.standing, result, calls };
    }
    throw new CheckFailure({
      expected: `${exportName} resolves with an object whose \`answer\` is a string.`,
      happened: `It resolved with ${show(result)}.`,
      file,
    });
  };
}
