import { http } from "msw";
import {
  AcmeApi,
  attempt,
  CheckFailure,
  callsBy,
  type FanOut,
  fanOutLab,
  inputTokensOf,
  type ModelCall,
  OPENAI_BASE_URL,
  plural,
  rendezvous,
  show,
  type World,
} from "../../kit/index.ts";

const MAX_WORKER_CALLS = 5;
const CLIENT_ATTEMPTS = 3;

/** How to recognise each subject in a request, and its finding in an answer. */
const SUBJECTS = {
  invoices: { word: /invoice/i, finding: (world: World) => world.customers.own.invoices[0]?.id },
  "API status": { word: /\bAPI\b/i, finding: (world: World) => world.statusPage.statuses.api },
  "webhooks status": {
    word: /webhook/i,
    finding: (world: World) => world.statusPage.statuses.webhooks,
  },
  "dashboard status": {
    word: /dashboard/i,
    finding: (world: World) => world.statusPage.statuses.dashboard,
  },
};
type Subject = keyof typeof SUBJECTS;

export const THREE_SUBJECTS = ["invoices", "API status", "webhooks status"] as const;
const DOOMED: Subject = "webhooks status";

/** One of the two ways to ask for a review. */
export interface Way {
  file: string;
  exportName: string;
  subjects: readonly Subject[];
  /** Loads the export, and gives a function that calls it. */
  load(world: World): Promise<() => Promise<FanOut.Review>>;
}

export interface Reviewed extends Way {
  result: FanOut.Review;
  calls: ModelCall[];
}

export function orchestrated(subjects: readonly Subject[]): Way {
  const text = `Review my account: ${subjects.slice(0, -1).join(", ")} and ${subjects.at(-1)}`;
  return {
    file: "extras/fan-out/orchestrated.ts",
    exportName: "reviewAccount",
    subjects,
    async load(world) {
      const reviewAccount = await world.load(fanOutLab, "reviewAccount");
      return () => reviewAccount(text, world.context());
    },
  };
}

export const fixed: Way = {
  file: "extras/fan-out/fixed.ts",
  exportName: "reviewFixedSubjects",
  subjects: THREE_SUBJECTS,
  async load(world) {
    const reviewFixedSubjects = await world.load(fanOutLab, "reviewFixedSubjects");
    return () => reviewFixedSubjects(world.context());
  },
};

export async function review(
  world: World,
  way: Way,
  expected = "The review resolves.",
): Promise<Reviewed> {
  const { file, exportName } = way;
  const outcome = await attempt(world, await way.load(world));
  if (outcome.threw) {
    throw new CheckFailure({
      expected,
      happened: `${exportName} threw.`,
      file,
      cause: outcome.error,
    });
  }
  if (typeof outcome.value?.answer === "string")
    return { ...way, result: outcome.value, calls: outcome.calls };
  throw new CheckFailure({
    expected: `${exportName} resolves with an object whose \`answer\` is a string.`,
    happened: `It resolved with ${show(outcome.value)}.`,
    file,
  });
}

/** Each worker's opening request: the one with no tool call in it yet. */
function openings(calls: ModelCall[]): ModelCall[] {
  return callsBy(calls, "Billing", "Technical").filter(({ prompt }) =>
    prompt.items.every(({ type }) => type === "message"),
  );
}

function subjectsSentIn({ prompt }: ModelCall): Subject[] {
  const text = prompt.items.map((item) => (item.type === "message" ? item.text : "")).join("\n");
  return (Object.keys(SUBJECTS) as Subject[]).filter((subject) =>
    SUBJECTS[subject].word.test(text),
  );
}

export function expectOneWorkerEach({ subjects, calls, file }: Reviewed): void {
  const workers = openings(calls);
  const nosy = workers.find((call) => subjectsSentIn(call).length > 1);
  if (nosy) {
    throw new CheckFailure({
      expected: "Each worker is sent its own subject, and no other.",
      happened: `One was sent ${subjectsSentIn(nosy).join(" and ")}.`,
      file,
      advice: "Give the nested run only the subject that the tool was called with.",
      mark: { call: nosy, note: "sees too much" },
    });
  }
  const covered = workers.flatMap(subjectsSentIn);
  if (workers.length === subjects.length && subjects.every((subject) => covered.includes(subject)))
    return;
  throw new CheckFailure({
    expected: `One worker runs for each of: ${subjects.join(", ")}.`,
    happened: `${plural(workers.length, "worker")} ran${covered.length > 0 ? `, for: ${covered.join(", ")}` : ""}.`,
    file,
    advice:
      "A worker is an agent with listInvoices and getServiceStatus, run once on each subject.",
  });
}

/** Holds each worker's first reply until all three have asked. */
export function holdWorkers(world: World): void {
  const meet = rendezvous(THREE_SUBJECTS.length);
  world.api.beforeReply = (call) => (openings([call]).length > 0 ? meet() : undefined);
}

export function expectOverlap(done: Reviewed): void {
  expectOneWorkerEach(done);
  const workers = openings(done.calls);
  const firstReply = Math.min(...workers.map(({ endedAt }) => endedAt ?? Infinity));
  const late = workers.find(({ askedAt }) => askedAt > firstReply);
  if (!late) return;
  throw new CheckFailure({
    expected: "Every worker has sent its first request before any of them is answered.",
    happened: `The worker for ${subjectsSentIn(late)} started only after another had its reply.`,
    file: done.file,
    advice: "What makes one wait for another: an await in a loop, or parallelToolCalls: false?",
    mark: { call: late, note: "starts late" },
  });
}

export function expectEveryPart(
  world: World,
  { subjects, result, file }: Reviewed,
  lost?: Subject,
): void {
  const happened = `The answer was ${show(result.answer)}.`;
  for (const subject of subjects.filter((subject) => subject !== lost)) {
    const finding = SUBJECTS[subject].finding(world) ?? "";
    if (result.answer.toLowerCase().includes(finding)) continue;
    const expected = `The answer holds what the worker for ${subject} found: "${finding}".`;
    throw new CheckFailure({
      expected,
      happened,
      file,
      advice: "Does each worker's finalOutput reach the answer?",
    });
  }
  if (/missing/i.test(result.answer) === Boolean(lost)) return;
  throw new CheckFailure({
    expected: lost
      ? `The answer says that a part (${lost}) is "missing".`
      : 'With every part there, the answer does not say "missing".',
    happened,
    file,
    advice: "Catch a worker's error where you run it, and only then put a sentence in its place.",
  });
}

export function expectUsage(done: Reviewed): void {
  expectOneWorkerEach(done);
  const { result, calls, file } = done;
  const served = `${plural(calls.length, "request")} and ${inputTokensOf(calls)} input tokens`;
  if (result.usage?.requests === calls.length && result.usage.inputTokens === inputTokensOf(calls))
    return;
  throw new CheckFailure({
    expected: `usage has what the API served: ${served}.`,
    happened: `It has ${show(result.usage?.requests)} and ${show(result.usage?.inputTokens)}.`,
    file,
    advice: "Which RunContext do the workers' runs add their usage to?",
  });
}

/** Sends one worker's requests, and nobody else's, to an API with a fault. */
export async function expectSurvives(
  world: World,
  way: Way,
  fault: "provider-500" | "endless-tools",
): Promise<void> {
  const faulty = new AcmeApi({ seed: world.seed, idSalt: fault });
  faulty.faults.add(fault);
  world.handlers.unshift(
    http.post(`${OPENAI_BASE_URL}/*`, async ({ request }) => {
      const { input, messages, tools } = (await request.clone().json()) as Record<string, unknown>;
      const isWorker = JSON.stringify(tools ?? []).includes("get_service_status");
      const isDoomed = isWorker && SUBJECTS[DOOMED].word.test(JSON.stringify(input ?? messages));
      return isDoomed ? faulty.respond(request) : undefined;
    }),
  );

  const how = fault === "provider-500" ? "gets HTTP 500" : "never stops calling tools";
  const done = await review(
    world,
    way,
    `When the worker for ${DOOMED} ${how}, the review goes on without it.`,
  );
  const made = faulty.calls.length / (fault === "provider-500" ? CLIENT_ATTEMPTS : 1);
  if (made === 0 || made > MAX_WORKER_CALLS) {
    throw new CheckFailure({
      expected: `The worker for ${DOOMED}, which ${how}, is run and given up within ${MAX_WORKER_CALLS} model calls.`,
      happened: `It made ${faulty.calls.length}.`,
      file: way.file,
      advice:
        made === 0
          ? "Is a worker run for each subject?"
          : "A nested run needs a maxTurns of its own.",
    });
  }
  expectEveryPart(world, done, DOOMED);
}
