import type { RefundRecord } from "../../../fixtures/acme/fake-support-db.ts";
import type { Fault } from "../../../fixtures/acme/faults.ts";
import { scriptOf } from "../../../fixtures/openai/cues/script-of.ts";
import { labelOf, type Step } from "../../course/course.ts";
import { messageOf, UsageError } from "../../errors.ts";
import type { PlayedAnswer, PlayOutcome } from "../../protocol/jobs.ts";
import { describeStandIns } from "../../report/job.ts";
import type { Grader } from "../../runner/grader.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import { stampsIn } from "../../workspace/stamps.ts";
import type { LiveApi } from "../live/live-api.ts";
import { activityOf, joinActivities } from "../trace/activity.ts";
import { limitNotesOf } from "../trace/labels.ts";
import { trySaveTrace } from "../trace/trace-store.ts";
import { turnsOf } from "../trace/turns.ts";
import type { RunningSession } from "../watch/run-session.ts";
import { Conversation, type Exchange, type MessageRequest } from "./conversation.ts";
import { troubleOf } from "./describe-run.ts";
import { runScript } from "./run-script.ts";
import { type OpenStage, Stage } from "./scene.ts";
import type { PlaygroundState, ScriptRun } from "./state.ts";
import { hasPlayground } from "./steps.ts";

const MAX_MESSAGES = 100;
/** A message's signal aborts this long before its process is ended, so that the desk can answer. */
const ABORT_LEAD_MS = 5_000;

interface PlaygroundOptions {
  grader: Grader;
  session: RunningSession;
  live?: LiveApi;
  onChange(state: PlaygroundState): void;
}

/** What a process is good for. Another is started when any of it differs. */
interface Fit {
  /** The message after which it stands. */
  after?: Exchange;
  faults: Fault[];
  isPlayed: boolean;
}

/** One conversation with a step's code, in which the fake, a live model or the learner is the model. */
export class Playground {
  #conversation?: Conversation;
  #stage?: { stage: Stage; fit: Fit; code: string };

  constructor(private readonly options: PlaygroundOptions) {}

  /** Keeps the conversation while the step is the same. Changed code is loaded again. */
  open(step: Step, afresh = false): void {
    if (!hasPlayground(step)) throw new UsageError(`${labelOf(step)} has no desk to talk to.`);
    if (afresh || this.#conversation?.step !== step) {
      void this.close();
      this.#conversation = new Conversation(step);
    }
    const { last } = this.#current;
    const fit = this.#stage?.fit ?? { after: last, faults: [], isPlayed: false };
    if (last?.shown.status !== "running") this.#stageFor(fit);
    this.#tell();
  }

  send(request: MessageRequest): void {
    const { live } = this.options;
    if (request.after >= MAX_MESSAGES)
      throw new UsageError(`A conversation has ${MAX_MESSAGES} messages at most. Start a new one.`);
    if (live?.isSpent && !request.isPlayed) throw new UsageError(live.stopMessage);
    this.stop();
    void this.#run(
      { ...request, after: Math.min(request.after, this.#current.exchanges.length) },
      new Map(),
    );
  }

  answer(key: string, answer: PlayedAnswer): void {
    const { last } = this.#current;
    if (!last?.questions.some((question) => question.key === key))
      throw new UsageError("That model call waits no more.");
    void this.#run(last.request, new Map(last.answers).set(key, answer));
  }

  takeBack(): void {
    const { last } = this.#current;
    if (last?.shown.status === "waiting")
      void this.#run(last.request, new Map([...last.answers].slice(0, -1)));
  }

  stop(): void {
    const { last } = this.#current;
    if (last?.shown.status !== "running" && last?.shown.status !== "waiting") return;
    last.questions = [];
    last.shown.status = "stopped";
    void this.close();
    this.#tell();
  }

  /** What the model did in this conversation, as a script of cues. */
  cues(): { step: Step; script: string } {
    const { step, exchanges } = this.#current;
    const calls = exchanges.flatMap(({ shown, recording }) =>
      shown.status === "done" ? recording.calls : [],
    );
    if (calls.length === 0) throw new UsageError("No message has run to its end yet.");
    return { step, script: scriptOf(calls) };
  }

  runScript(): Promise<ScriptRun> {
    return runScript(this.options.session.state.module, this.options.live);
  }

  async close(): Promise<void> {
    const stage = this.#stage?.stage;
    this.#stage = undefined;
    await stage?.close();
  }

  get #current(): Conversation {
    if (!this.#conversation) throw new UsageError("The playground is not open. Reload the page.");
    return this.#conversation;
  }

  #tell(): void {
    this.options.onChange(this.#current.state());
  }

  async #run(request: MessageRequest, answers: Exchange["answers"]): Promise<void> {
    const conversation = this.#current;
    const { text, customer, plan, faults, isPlayed } = request;
    const fit = { after: conversation.exchanges[request.after - 1], faults, isPlayed };
    const stage = this.#stageFor(fit);
    const exchange = conversation.begin(request, answers);
    this.#tell();
    const isCurrent = (): boolean => this.#stage?.stage === stage;
    try {
      const opened = await stage.opened;
      const run = await opened.jobs.run("playMessage", {
        stepId: conversation.step.id,
        conversationId: conversation.id,
        ...{ text, customer, plan },
        abortAfterMs: opened.jobs.limitMs - ABORT_LEAD_MS,
        history: exchange.history,
        answers: isPlayed ? Object.fromEntries(answers) : undefined,
      });
      if (!isCurrent()) return;
      this.#finish(exchange, run, opened);
      const isSpent = isPlayed || run.failure;
      if (isSpent) void this.close();
      else if (this.#stage) this.#stage.fit = { ...fit, after: exchange };
      // The next process loads while the learner reads.
      if (isSpent)
        this.#stageFor(exchange.shown.status === "waiting" ? fit : { ...fit, after: exchange });
    } catch (error) {
      if (!isCurrent()) return;
      Object.assign(exchange.shown, { status: "stopped", warnings: [messageOf(error)] });
      void this.close();
    }
    this.#tell();
  }

  #finish(exchange: Exchange, run: JobRun<PlayOutcome>, { view, historyBudget }: OpenStage): void {
    const conversation = this.#current;
    const { session, live } = this.options;
    // A TODO in a tool fails the run, although the SDK goes on from it.
    const { reply, history = exchange.history, questions } = (!run.failure && run.value) || {};
    conversation.record(exchange, run.recording);
    Object.assign(exchange.shown, troubleOf(run, view, session.state.module), {
      reply,
      status: questions ? "waiting" : "done",
    });
    if (questions) {
      const calls = turnsOf(activityOf(run.recording)).flatMap((turn) => turn.calls);
      exchange.questions = questions.flatMap(({ key, call: wanted }) =>
        calls.filter(({ number }) => number === wanted).map((call) => ({ key, call })),
      );
      return;
    }
    exchange.history = history;
    conversation.total(exchange);
    exchange.shown.warnings.push(...limitNotesOf(activityOf(run.recording).calls));
    if (live?.isSpent) exchange.shown.warnings.push(live.stopMessage);
    const { step, exchanges } = conversation;
    conversation.trace = trySaveTrace("playground", {
      title: `The playground, with ${labelOf(step).toLowerCase()}'s code`,
      stepId: step.id,
      isLive: Boolean(live) && exchanges.some(({ request }) => !request.isPlayed),
      historyBudget,
      ...joinActivities(
        exchanges.map(({ recording, shown }) => activityOf(recording, shown.reply, shown.text)),
      ),
    });
  }

  /** The process that fits, with the code as it is now. */
  #stageFor(fit: Fit): Stage {
    const conversation = this.#current;
    const { grader, session, live } = this.options;
    const { module } = session.state;
    const code = stampOf(module.root);
    const held = this.#stage;
    const isSame = ({ after, faults, isPlayed }: Fit): boolean =>
      after === fit.after && String(faults) === String(fit.faults) && isPlayed === fit.isPlayed;
    if (held?.code === code && isSame(held.fit)) return held.stage;

    void this.close();
    const stage: Stage = new Stage(grader, {
      step: conversation.step,
      module,
      faults: fit.faults,
      refunds: fit.after?.refunds ?? [],
      live: fit.isPlayed ? undefined : live,
      onRefund: (record) => this.#hear(stage, ({ refunds }) => addRefund(refunds, record)),
      onChange: (recording) =>
        this.#hear(stage, (exchange) => fit.isPlayed || conversation.record(exchange, recording)),
    });
    this.#stage = { stage, fit, code };
    const show = (loaded: Omit<Conversation["loaded"], "isLoading">): void => {
      if (this.#stage?.stage !== stage) return;
      conversation.loaded = { ...loaded, isLoading: false };
      this.#tell();
    };
    stage.opened.then(
      ({ view, opening, historyBudget }) => {
        if (this.#stage?.stage === stage) conversation.load(code, opening.value ?? []);
        show({
          note: describeStandIns(view),
          failure: troubleOf(opening, view, module).failure,
          historyBudget,
        });
      },
      (error) => show({ note: messageOf(error) }),
    );
    return stage;
  }

  #hear(stage: Stage, change: (exchange: Exchange) => unknown): void {
    const { last } = this.#current;
    if (this.#stage?.stage !== stage || last?.shown.status !== "running") return;
    change(last);
    this.#tell();
  }
}

/** A repeated key gives the first record again. */
function addRefund(refunds: RefundRecord[], record: RefundRecord): void {
  if (!refunds.some(({ id }) => id === record.id)) refunds.push(record);
}

/** Read here and not from the watcher, which may not have heard yet of a save just before a message. */
function stampOf(root: string): string {
  return JSON.stringify([...(stampsIn(root) ?? [])]);
}
