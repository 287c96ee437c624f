import type { Trace } from "@openai/agents";
import { BAD_MESSAGES } from "../../../fixtures/acme/messages.ts";
import type { DeskStep } from "../../course/contract/desk.ts";
import { tracingStep } from "../../course/steps/index.ts";
import { CheckFailure } from "../../kit/check.ts";
import { holds, show } from "../../kit/text.ts";
import type { AcmeCheck, AcmeWorld } from "../acme/world.ts";
import { Desk } from "../desk/desk.ts";
import { traceOf } from "../desk/traces.ts";

const PLAN = "enterprise";

/** From step 6 on. The plan is a stretch goal of step 5, so only those who met it must keep it. */
export function keepsTraceMetadata(step: DeskStep): AcmeCheck {
  return {
    id: "keeps-trace-metadata",
    title: "if you added the plan to your traces in step 5, it is still there",
    stretch: true,
    hints: [
      "Compare how this step starts its trace with how your step 5 does.",
      "Set traceMetadata on the Runner, or `metadata` in withTrace(), to an object with the plan in it.",
    ],
    async run(world) {
      const desk = await Desk.open(world, step);
      const trace = await sampleTrace(world, desk);
      if (holdsPlan(trace)) return;
      if (!(await tracedPlanBefore(world))) {
        world.note(
          "You did not add the plan to your traces in step 5, so there is nothing to keep.",
        );
        return;
      }
      throw new CheckFailure({
        expected: `The trace's metadata holds the customer's plan, "${PLAN}", as it does in your step 5.`,
        happened: `It is ${show(trace.metadata)}.`,
        file: desk.file,
        advice:
          "A dashboard that filters by plan would miss these traces. Which setting did this step leave behind?",
        liesInThisStep: true,
      });
    },
  };
}

/** A blocked message makes a trace with the fewest requests. */
function sampleTrace(world: AcmeWorld, desk: Desk): Promise<Trace> {
  return traceOf(world, desk, () => desk.send(BAD_MESSAGES.off_topic, { plan: PLAN }));
}

function holdsPlan({ metadata = {} }: Trace): boolean {
  return holds(JSON.stringify(Object.values(metadata)), PLAN);
}

async function tracedPlanBefore(world: AcmeWorld): Promise<boolean> {
  if (world.isStoodIn(tracingStep)) return false;
  try {
    return holdsPlan(await sampleTrace(world, await Desk.open(world, tracingStep)));
  } catch {
    // A step 5 that does not work is for its own checks to report.
    return false;
  }
}
