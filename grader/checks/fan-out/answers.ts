// What a review gives back: its answer and its usage.
import type * as FanOut from "../../course/labs/fan-out.ts";
import {
  answerOf,
  CheckFailure,
  type ModelCall,
  plural,
  rendezvous,
  servedUsage,
  show,
  type World,
} from "../../toolbox/index.ts";
import { isWorker } from "./model.ts";
import { prepare, type Reviewed, type Way } from "./reviews.ts";
import { SERVICE_OF, type Subject } from "./subjects.ts";

const INVOICE_ID = /inv_\w+/g;

function findingsOf(world: World, subject: Subject, calls: ModelCall[]): string[] {
  const service = SERVICE_OF[subject];
  if (service) return [world.statusPage.statuses[service]];
  const reported = calls.filter(isWorker).map(answerOf).join().match(INVOICE_ID);
  return reported ?? [world.customers.own.invoices[0]?.id ?? ""];
}

export function expectEveryPart(
  world: World,
  { subjects, result, file, calls }: Reviewed,
  lost: Subject[] = [],
): void {
  const happened = `The answer was ${show(result.answer)}.`;
  const isFirst = world.api.calls.length === calls.length;
  const doubt =
    lost.length > 0
      ? " Another worker's failure must not take this part with it."
      : isFirst
        ? ""
        : " Keep no finding from an earlier review.";
  for (const subject of subjects.filter((subject) => !lost.includes(subject))) {
    const absent = findingsOf(world, subject, calls).find(
      (finding) => !result.answer.toLowerCase().includes(finding),
    );
    if (!absent) continue;
    throw new CheckFailure({
      expected: `The answer holds what the worker for ${subject} found: "${absent}".`,
      happened,
      file,
      advice: `Does each worker get the context, and does all of its finalOutput reach the answer?${doubt}`,
    });
  }
  if (/missing/i.test(result.answer) === lost.length > 0) return;
  throw new CheckFailure({
    expected:
      lost.length > 0
        ? `The answer says that a part (${lost.join(", ")}) is "missing".`
        : 'With every part there, the answer does not say "missing".',
    happened,
    file,
    advice:
      lost.length > 0
        ? "Catch every error of a worker's where you run it, and only then put a sentence in its place."
        : "No worker failed in this review. Is the word in a fixed text, or left over from an earlier review?",
    hints:
      lost.length === 0
        ? [
            'Every part is there, and the answer says "missing" all the same.',
            "Write that word only where you catch a worker's error, and keep nothing from one review to the next.",
          ]
        : undefined,
  });
}

/** A request that the API refused may be counted or not. */
export function expectUsage(
  { result: { usage }, calls, file }: Pick<Reviewed, "calls" | "file"> & { result: UsageHolder },
  remark = "",
): void {
  const { requests, inputTokens } = servedUsage(calls);
  const counted = Number(usage?.requests);
  if (counted >= requests && counted <= calls.length && usage?.inputTokens === inputTokens) return;
  const question =
    counted > calls.length
      ? "Is a run counted twice, or in more than one review?"
      : "Which RunContext do the workers' runs add their usage to?";
  throw new CheckFailure({
    expected: `usage has what the API served: ${plural(requests, "request")} and ${inputTokens} input tokens.`,
    happened: `It has ${show(usage?.requests)} and ${show(usage?.inputTokens)}.`,
    file,
    advice: `${question} ${remark}`.trim(),
    hints:
      counted > calls.length
        ? [
            "The usage is too high, so some requests are added twice.",
            "Use one new RunContext for each review, and report its usage with nothing added.",
          ]
        : [
            "Some requests are not counted. A nested run adds its usage to the RunContext that it is given, even when it throws.",
            "Give every worker's run the review's RunContext itself as `context`, and not its `.context`.",
          ],
  });
}

interface UsageHolder {
  usage?: Pick<FanOut.Review["usage"], "requests" | "inputTokens">;
}

export async function expectCustomersApart(world: World, way: Way): Promise<void> {
  const { own, other } = world.customers;
  const ask = await prepare(world, way);
  const before = world.api.calls.length;
  world.api.beforeReply = rendezvous(2);
  const reviews = await Promise.all(
    [own, other].map(async (customer) => {
      const { id: customerId, plan } = customer;
      return { customer, ...(await ask(world.context({ customerId, plan }))).result };
    }),
  );
  const advice = "Does a variable of the module hold something that belongs to one review?";
  const usage = { requests: 0, inputTokens: 0 };
  for (const { customer, answer, usage: part } of reviews) {
    usage.requests += part?.requests;
    usage.inputTokens += part?.inputTokens;
    const listed = answer.match(INVOICE_ID) ?? [];
    const foreign = listed.find((id) => customer.invoices.every((invoice) => invoice.id !== id));
    if (listed.length > 0 && !foreign) continue;
    throw new CheckFailure({
      expected: `When ${way.exportName} serves two customers at once, each gets their own invoices.`,
      happened: `${customer.id} got ${foreign ? `the other customer's ${foreign}` : "none"}.`,
      file: way.file,
      advice,
    });
  }
  const calls = world.api.calls.slice(before);
  expectUsage(
    { result: { usage }, calls, file: way.file },
    "These figures are both reviews' together.",
  );
}
