import { randomUUID } from "node:crypto";
import type { RefundRecord } from "../../../fixtures/acme/fake-support-db.ts";
import type { Fault } from "../../../fixtures/acme/faults.ts";
import { labelOf } from "../../course/course.ts";
import type { DatabaseAddress } from "../../protocol/database.ts";
import { renderJobFailure, renderWarnings } from "../../report/job.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent, paint } from "../../report/text.ts";
import { type JobRun, JobRunner } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import type { RealModel } from "../live/recorded.ts";
import { activityOf, joinActivities } from "../trace/activity.ts";
import type { Activity } from "../trace/trace-schema.ts";
import { offerTrace, readTrace } from "../trace/trace-store.ts";
import { type ChatRecord, saveChat } from "./chat-store.ts";
import { extendActivity } from "./chat-trace.ts";
import { renderEvent, renderEvents, renderReply } from "./chat-view.ts";
import type { DeskChoice } from "./choose-desk.ts";

/** A message's signal aborts this long before its process is ended, so that the desk can answer. */
const ABORT_LEAD_MS = 5_000;
const MAX_PRINTED_LINES = 8;

export interface ChatSetting {
  name: string;
  record: ChatRecord;
  module: LearnerModule;
  desk: DeskChoice;
  faults: Fault[];
  database?: DatabaseAddress;
  live?: RealModel;
  signal: AbortSignal;
}

/** Sends messages to the learner's desk, prints what happened, and saves it after each. */
export class Conversation {
  /** How to see the trace, once there is one. */
  traceHelp?: string;
  readonly #jobs: JobRunner;
  #activity: Activity = joinActivities([]);
  #historyBudget?: number;
  #newRefunds: RefundRecord[] = [];

  constructor(private readonly setting: ChatSetting) {
    const { name, record, desk, faults, database, live, signal } = setting;
    const refunds = record.refunds as RefundRecord[];
    this.#jobs = new JobRunner({
      setup: {
        view: desk.view,
        seed: record.seed,
        idSalt: randomUUID(),
        faults,
        refunds,
        database,
      },
      live,
      signal,
      onRefund: (refund) => {
        if (refunds.some(({ id }) => id === refund.id)) return;
        refunds.push(refund);
        this.#newRefunds.push(refund);
        saveChat(name, record);
      },
    });
  }

  /** False, after saying why, when the desk cannot be loaded. */
  async open(): Promise<boolean> {
    const { name, record, desk, database } = this.setting;
    const run = await this.#jobs.run("openDesk", desk.step.id);
    if (run.failure) {
      this.#printFailure(`${labelOf(desk.step)}'s desk did not start.`, run);
      return false;
    }
    if (database) this.#historyBudget = (await this.#jobs.run("readHistoryBudget", null)).value;
    if (record.messages.length > 0) {
      this.#activity = await readTrace(name).catch(() => this.#activity);
    }
    return true;
  }

  /** False when the desk gave no reply. */
  async send(text: string): Promise<boolean> {
    const { record, desk, module } = this.setting;
    const { customer, plan, conversationId } = record;
    progressLine.show("…");
    const run = await this.#jobs.run("sendMessage", {
      stepId: desk.step.id,
      text,
      customer,
      plan,
      conversationId,
      abortAfterMs: this.#jobs.limitMs - ABORT_LEAD_MS,
    });
    progressLine.clear();
    const activity = activityOf(run.recording, run.value, text);
    this.#save({ text, reply: run.value?.reply }, activity);

    const refunds = this.#newRefunds
      .splice(0)
      .map(({ id, invoiceId }) => renderEvent("database", `new refund ${id} for ${invoiceId}`));
    for (const line of [...renderEvents(activity), ...refunds]) console.log(line);
    if (run.failure || !run.value) {
      this.#printFailure("The customer got no reply.", run);
      return false;
    }
    const notes = [...renderPrinted(run.output), ...renderWarnings(run, module)];
    console.log([...notes, renderReply(run.value, activity), ""].join("\n"));
    return true;
  }

  close(): Promise<void> {
    return this.#jobs.close();
  }

  #save(message: ChatRecord["messages"][number], activity: Activity): void {
    const { name, record, desk } = this.setting;
    record.messages.push(message);
    saveChat(name, record);
    this.#activity = extendActivity(this.#activity, activity);
    this.traceHelp = offerTrace(name, {
      title: `A chat with ${labelOf(desk.step).toLowerCase()}'s desk (${name})`,
      stepId: desk.step.id,
      isLive: record.isLive,
      historyBudget: this.#historyBudget,
      ...this.#activity,
    });
  }

  #printFailure(heading: string, run: JobRun): void {
    const { desk, module, faults } = this.setting;
    const staged = faults.length > 0 && `Faults that are on: ${faults.join(", ")}.`;
    const other = run.status === "todo" && "To talk to an earlier desk: pnpm lab chat --step N";
    progressLine.clear();
    const blocks = [
      `  ${paint.red("✗")} ${heading}`,
      renderJobFailure(run, desk.view, module),
      ...[staged, other].flatMap((note) => (note ? indent(6, note) : [])),
    ];
    console.log(`${blocks.join("\n\n")}\n`);
  }
}

function renderPrinted(output: string): string[] {
  if (!output.trim()) return [];
  const lines = output.trimEnd().split("\n");
  const shown =
    lines.length > MAX_PRINTED_LINES ? [...lines.slice(0, MAX_PRINTED_LINES), "…"] : lines;
  return [renderEvent("printed", shown.join("\n"))];
}
