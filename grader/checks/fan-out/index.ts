import { type Check, CheckFailure, inStages, show } from "../../toolbox/index.ts";
import { expectCustomersApart, expectEveryPart, expectUsage } from "./answers.ts";
import { ENDLESS, expectRecovery, expectSurvives, FAILURES } from "./mishaps.ts";
import { fixed, orchestrated, review, THREE_SUBJECTS } from "./reviews.ts";
import { expectOneWorkerEach, expectOverlap, holdWorkers } from "./workers.ts";

const ORCHESTRATED_CALLS = 8;

export const checks: Check[] = inStages(
  [
    {
      id: "worker-per-subject",
      title: "one worker runs for each subject named, and sees only its own",
      hints: [
        "Who should read the subjects from the message: your code, or the model?",
        "Give Orchestrator one tool that takes a subject. Its execute runs the worker on that subject alone.",
      ],
      async run(world) {
        for (const subjects of [THREE_SUBJECTS, ["dashboard status", "invoices"] as const]) {
          expectOneWorkerEach(await review(world, orchestrated(subjects)));
        }
      },
    },
    {
      id: "workers-overlap",
      title: "the workers run at the same time",
      hints: [
        "The SDK runs the calls of one reply together. Is the model allowed to ask for several?",
        "Leave modelSettings.parallelToolCalls alone, and put no queue or lock around the worker.",
      ],
      async run(world) {
        holdWorkers(world, THREE_SUBJECTS.length);
        expectOverlap(await review(world, orchestrated()));
      },
    },
    {
      id: "one-answer",
      title: "the orchestrator answers, from every worker's result",
      hints: [
        "What does review_subject return to the model?",
        "Return the worker's finalOutput from the tool, and the orchestrator's finalOutput and lastAgent.name from reviewAccount.",
      ],
      async run(world) {
        expectEveryPart(
          world,
          await review(world, orchestrated(["API status", "dashboard status"])),
        );
        // What a worker found for an earlier review may be out of date.
        const { statuses } = world.statusPage;
        [statuses.api, statuses.dashboard] = [statuses.dashboard, statuses.api];
        const done = await review(world, orchestrated());
        expectEveryPart(world, done);
        if (done.result.lastAgent === "Orchestrator") return;
        throw new CheckFailure({
          expected: 'lastAgent is "Orchestrator": a tool returns to its caller.',
          happened: `It is ${show(done.result.lastAgent)}.`,
          file: done.file,
          advice: "Give the name of the run's lastAgent, and name the agent Orchestrator.",
          hints: [
            "The answer has every part. Only `lastAgent` is wrong.",
            'Name the agent "Orchestrator", and return result.lastAgent?.name.',
          ],
        });
      },
    },
  ],
  [
    {
      id: "counts-workers",
      about: { named: /worker/i },
      title: "usage includes the workers' requests",
      hints: [
        "A nested run adds its usage to the RunContext that it is given.",
        "Pass execute's second argument itself as the nested run's `context`, and not its `.context`.",
      ],
      async run(world) {
        const done = await review(world, orchestrated());
        expectOneWorkerEach(done);
        expectUsage(done);
      },
    },
  ],
  [
    {
      id: "failed-worker",
      about: { named: /worker/i },
      title: "a worker that fails costs only its own part",
      hints: [
        "What is the orchestrator told when a worker's run throws?",
        "Catch the error inside the tool, and return a sentence that says which part is missing.",
      ],
      async run(world) {
        await expectSurvives(world, orchestrated(), FAILURES);
        await expectRecovery(world, orchestrated());
      },
    },
    {
      id: "endless-worker",
      about: { named: /worker/i },
      title: "a worker that never stops is cut short",
      hints: [
        "The outer run's maxTurns counts only the orchestrator's calls.",
        "Give the nested run a maxTurns of its own, and treat its error like any other failure.",
      ],
      run: (world) => expectSurvives(world, orchestrated(), ENDLESS),
    },
  ],
  [
    {
      id: "fixed-review",
      title: "with the subjects in code, the same review takes fewer calls",
      hints: [
        "No model needs to choose the subjects, or to join the parts.",
        "Map the subjects to runs of the worker, and await Promise.all. One `new RunContext(context)` for all of them collects the usage.",
      ],
      async run(world) {
        holdWorkers(world, THREE_SUBJECTS.length);
        const done = await review(world, fixed);
        expectOneWorkerEach(done);
        expectOverlap(done);
        expectEveryPart(world, done);
        expectUsage(done);
        if (done.calls.length < ORCHESTRATED_CALLS) return;
        throw new CheckFailure({
          expected: `It makes fewer than the orchestrator's ${ORCHESTRATED_CALLS} model calls.`,
          happened: `It made ${done.calls.length}.`,
          file: done.file,
          advice: "Run the workers directly. An orchestrator has nothing left to decide here.",
        });
      },
    },
    {
      id: "fixed-survives",
      title: "the fixed review also survives a failed or endless worker",
      hints: [
        "Promise.all rejects as soon as one of its promises does.",
        "Catch each worker's error by itself, as the tool does, or use Promise.allSettled.",
      ],
      async run(world) {
        await expectSurvives(world, fixed, [...FAILURES, ...ENDLESS.slice(0, 1)]);
        await expectRecovery(world, fixed);
      },
    },
    {
      id: "customers-apart",
      title: "two reviews at once share nothing",
      hints: [
        "A second review can start while the first waits for the model. What does it overwrite?",
        "Keep nothing of a review in the module. A tool gets its own run's RunContext as execute's second argument.",
      ],
      async run(world) {
        await expectCustomersApart(world, orchestrated());
        await expectCustomersApart(world, fixed);
      },
    },
  ],
);
