// A playground's conversation, and how it is shown.
import { randomUUID } from "node:crypto";
import type { RefundRecord } from "../../../fixtures/acme/fake-support-db.ts";
import type { Fault } from "../../../fixtures/acme/faults.ts";
import type { Step } from "../../course/course.ts";
import type { CustomerMessage, DeskWire, PlayedAnswer } from "../../protocol/jobs.ts";
import type { Recording } from "../../protocol/recording.ts";
import { activityOf } from "../trace/activity.ts";
import { costOf } from "../trace/labels.ts";
import { sizeOf } from "../trace/page-data.ts";
import { turnsOf } from "../trace/turns.ts";
import { shownItem } from "./describe-run.ts";
import { graphOf, wiresOffered, wiresTaken } from "./desk-graph.ts";
import { eventsOf } from "./run-events.ts";
import { hasMemory } from "./scene.ts";
import type { PlaygroundState, PlayMessage, Question } from "./state.ts";

export interface MessageRequest extends Pick<CustomerMessage, "text" | "customer" | "plan"> {
  /** How many of the earlier messages to keep. */
  after: number;
  isPlayed: boolean;
  faults: Fault[];
}

/** One message, and the world as it left it. Sending a message again starts from the one before. */
export interface Exchange {
  request: MessageRequest;
  /** In the order that they were given. */
  answers: Map<string, PlayedAnswer>;
  questions: Question[];
  shown: PlayMessage;
  recording: Recording;
  history: unknown[];
  refunds: RefundRecord[];
}

export class Conversation {
  readonly id = `conv_${randomUUID().slice(0, 8)}`;
  exchanges: Exchange[] = [];
  /** What the code showed when it was last loaded, and its runs since. */
  wires: DeskWire[] = [];
  loaded: Pick<PlaygroundState, "note" | "isLoading" | "failure" | "historyBudget"> = {
    note: "",
    isLoading: true,
  };
  trace?: string;
  #code?: string;

  constructor(readonly step: Step) {}

  get last(): Exchange | undefined {
    return this.exchanges.at(-1);
  }

  /** What the runs of other code have shown may no longer be so. */
  load(code: string, wires: DeskWire[]): void {
    if (code !== this.#code) this.wires = wires;
    this.#code = code;
  }

  /** Drops the messages after `request.after`, and adds this one as it is before it runs. */
  begin(request: MessageRequest, answers: Exchange["answers"]): Exchange {
    const kept = this.exchanges.slice(0, request.after);
    const { history = [], refunds = [] } = kept.at(-1) ?? {};
    const { text, isPlayed } = request;
    // A played message that goes on keeps its picture until the run has caught up with it.
    const { recording = { traces: [], spans: [], calls: [] }, shown: before } =
      (answers.size > 0 && this.last) || {};
    const shown: PlayMessage = {
      text,
      isPlayed,
      status: "running",
      events: before?.events ?? [],
      warnings: [],
      output: "",
    };
    const exchange = {
      request,
      answers,
      questions: [],
      shown,
      recording,
      history,
      refunds: [...refunds],
    };
    this.exchanges = [...kept, exchange];
    return exchange;
  }

  record(exchange: Exchange, recording: Recording): void {
    exchange.recording = recording;
    exchange.shown.events = eventsOf(activityOf(recording));
  }

  /** Once a message has run to its end. */
  total({ recording, shown }: Exchange): void {
    const calls = turnsOf(activityOf(recording)).flatMap((turn) => turn.calls);
    Object.assign(shown, { cost: costOf(calls), size: sizeOf({ number: 0, calls }) });
    const wires = [...this.wires, ...wiresOffered(recording.spans), ...wiresTaken(recording.spans)];
    this.wires = [...new Map(wires.map((wire) => [JSON.stringify(wire), wire])).values()];
  }

  state(): PlaygroundState {
    const { last, step } = this;
    return {
      ...this.loaded,
      stepId: step.id,
      graph: graphOf(this.wires, last?.recording.spans ?? []),
      messages: this.exchanges.map(({ shown }) => shown),
      questions: last?.questions ?? [],
      canTakeBack: Boolean(last?.answers.size),
      refunds: last?.refunds ?? [],
      history:
        hasMemory(step) || last?.history.length ? (last?.history ?? []).map(shownItem) : undefined,
      trace: this.trace,
    };
  }
}
