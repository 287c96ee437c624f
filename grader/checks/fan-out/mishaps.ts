// Workers that go wrong, and what the review must make of it.
import { CheckFailure, type World } from "../../toolbox/index.ts";
import { expectEveryPart, expectUsage } from "./answers.ts";
import type { Mishap } from "./model.ts";
import { prepare, review, type Way } from "./reviews.ts";
import type { Subject } from "./subjects.ts";

const MAX_WORKER_CALLS = 5;
/** Past this, a worker with no cap at all is stopped by the check. */
const RUNAWAY_CALLS = 12;

interface Trouble {
  subject: Subject;
  how: string;
  mishap: Mishap;
}

export const FAILURES: Trouble[] = [
  { subject: "webhooks status", how: "gets HTTP 500", mishap: () => ({ error: 500 }) },
  {
    subject: "invoices",
    how: "gets HTTP 429 after its lookup",
    mishap: ({ results }) => (results.length > 0 ? { error: 429 } : undefined),
  },
  { subject: "API status", how: "gets HTTP 400", mishap: () => ({ error: 400 }) },
];

export const ENDLESS: Trouble[] = (["webhooks status", "invoices"] as const).map((subject) => ({
  subject,
  how: "never stops calling tools",
  mishap: (_request, lookUp) => lookUp,
}));

export async function expectSurvives(world: World, way: Way, troubles: Trouble[]): Promise<void> {
  for (const { subject, how, mishap } of troubles) {
    let made = 0;
    const counted: Mishap = (request, lookUp) => {
      if (request.attempt === 0) made++;
      return made > RUNAWAY_CALLS ? { error: 400 } : mishap(request, lookUp);
    };
    const ask = await prepare(world, way, { [subject]: counted });
    const expected = `When the worker for ${subject} ${how}, the review goes on without it.`;
    const done = await ask(world.context(), expected);
    if (made === 0 || made > MAX_WORKER_CALLS) {
      throw new CheckFailure({
        expected: `The worker for ${subject}, which ${how}, is run and given up within ${MAX_WORKER_CALLS} model calls.`,
        happened: `It made ${made}.`,
        file: way.file,
        advice:
          made === 0
            ? "Is a worker run for each subject?"
            : "A nested run needs a maxTurns of its own, and a second try counts too.",
        hints:
          made > 0
            ? [
                "This worker made too many model calls. The outer run's maxTurns does not count them.",
                "Give the nested run a maxTurns of 5 or less, and do not run it again when it fails.",
              ]
            : undefined,
      });
    }
    expectEveryPart(world, done, [subject]);
    expectUsage(done, `The worker for ${subject} ${how}. A run that throws has spent tokens too.`);
  }
}

/** A failure in one review leaves no mark on the next. */
export async function expectRecovery(world: World, way: Way): Promise<void> {
  expectEveryPart(world, await review(world, way));
}
