import type { Trace } from "@openai/agents";
import { BAD_MESSAGES } from "../../fixtures/acme/messages.ts";
import type { World } from "../child/world/world.ts";
import { type Check, CheckFailure } from "./check.ts";
import { Desk } from "./desk.ts";
import { holds, show } from "./text.ts";
import { traceOf } from "./traces.ts";

const TRACING_STEP = "05-tracing";
const PLAN = "enterprise";

/** From step 6 on. The plan is a stretch goal of step 5, so only those who met it must keep it. */
export function keepsTraceMetadata(stepId: string): Check {
  return {
    id: "keeps-trace-metadata",
    title: "traces still hold the plan, if your step 5's do",
    stretch: true,
    hints: [
      "Compare how this step starts its trace with how your step 5 does.",
      "Set traceMetadata on the Runner, or `metadata` in withTrace(), to an object with the plan in it.",
    ],
    async run(world) {
      const desk = await Desk.open(world, stepId);
      const trace = await sampleTrace(world, desk);
      if (holdsPlan(trace)) return;
      if (!(await tracedPlanBefore(world))) {
        world.note("No step 5 of yours puts the plan in its traces, so there is nothing to keep.");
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
function sampleTrace(world: World, desk: Desk): Promise<Trace> {
  return traceOf(world, desk, () => desk.send(BAD_MESSAGES.off_topic, { plan: PLAN }));
}

function holdsPlan({ metadata = {} }: Trace): boolean {
  return holds(JSON.stringify(Object.values(metadata)), PLAN);
}

async function tracedPlanBefore(world: World): Promise<boolean> {
  if (world.view.standIns.includes(TRACING_STEP)) return false;
  try {
    return holdsPlan(await sampleTrace(world, await Desk.open(world, TRACING_STEP)));
  } catch {
    // A step 5 that does not work is for its own checks to report.
    return false;
  }
}
