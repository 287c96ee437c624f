// The model's part in a review: as the orchestrator, and as each worker.
import {
  callerOf,
  type ModelCall,
  type ModelRequest,
  retell,
  statusCall,
  type ToolCue,
  type Turn,
  type World,
  writeJson,
} from "../../toolbox/index.ts";
import { SERVICE_OF, type StandingText, type Subject, subjectOf, valuesFor } from "./subjects.ts";

const WORKER_TOOL = "review_subject";
/** The widest value of any filter that the learner gave the tool. */
const LIST_ALL: ToolCue = { tool: "list_invoices", values: [null, "all", 10] };

/** Takes a worker's turn, given the call that would look its subject up. */
export type Mishap = (request: ModelRequest, lookUp: Turn | undefined) => Turn | undefined;

export interface Script {
  /** Those that the customer's message names. */
  subjects: readonly Subject[];
  standing: StandingText;
  mishaps?: Partial<Record<Subject, Mishap>>;
}

export function isWorker(call: ModelCall): boolean {
  const hasWorkers = call.prompt.tools.some(({ name }) => name === WORKER_TOOL);
  return !hasWorkers && ["Billing", "Technical"].includes(callerOf(call));
}

/** Each worker's first request: the one with no tool call in it yet. */
export function openings(calls: ModelCall[]): ModelCall[] {
  return calls.filter(
    (call) => isWorker(call) && call.prompt.items.every(({ type }) => type === "message"),
  );
}

export function cueReview(world: World, script: Script): void {
  world.api.cues.clear();
  world.api.cue({
    turns: (request) => (isWorker(request.call) ? work : orchestrate)(world, request, script),
  });
}

async function work(world: World, request: ModelRequest, script: Script): Promise<Turn> {
  const subject = subjectOf(request.call, script.standing);
  const service = SERVICE_OF[subject];
  const lookUp = await world.model.call(request, service ? statusCall(service) : LIST_ALL);
  const turn =
    script.mishaps?.[subject]?.(request, lookUp) ??
    (request.results.length === 0 ? lookUp : undefined);
  return turn ?? world.model.say(request, retell(request, request.results));
}

async function orchestrate(world: World, request: ModelRequest, script: Script): Promise<Turn> {
  const { tools, results, parallelToolCalls, message } = request;
  const tool = tools.find(({ name }) => name === WORKER_TOOL) ?? tools[0];
  const left = script.subjects.slice(results.length);
  if (tool && left.length > 0) {
    const calls = left.slice(0, parallelToolCalls ? undefined : 1).map((subject) => ({
      call: tool.name,
      args: writeJson(tool.parameters, {}, (field) => valuesFor(subject, field)),
    }));
    return { calls, unchecked: true };
  }
  // A flag that is set is told by its name: { "missing": true } says that a part is missing.
  const told = results.map((result) => ({
    ...result,
    output: result.output.replace(/"(\w+)":\s*true/g, '"$1":"$1"'),
  }));
  return world.model.say(request, told.length > 0 ? retell(request, told) : message);
}
