// Holds the conversation that a complaint is about, with a desk as it is.
import { type Customers, generateCustomers } from "../../../fixtures/acme/customers.ts";
import type { RefundRecord } from "../../../fixtures/acme/fake-support-db.ts";
import { stepById } from "../../course/course.ts";
import { type Answer, TABLES } from "../../protocol/jobs.ts";
import { DEFAULT_SEED, type Grader } from "../../runner/grader.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import type { Complaint } from "../../teach/drills/catalogue.ts";
import { exerciseOf } from "../conversation/choose-desk.ts";
import { scratchDatabase } from "../conversation/database.ts";
import { DeskProcess } from "../conversation/desk-process.ts";
import { newConversationId } from "../conversation/record.ts";
import { activityOf, joinActivities } from "../trace/activity.ts";
import type { Activity } from "../trace/trace-schema.ts";

export interface Evidence extends Activity {
  /** What was said, logged and filed, a line for each. */
  transcript: string[];
}

interface Setting {
  grader: Grader;
  module: LearnerModule;
  signal: AbortSignal;
}

export async function holdScene(
  { stepId, scene }: Complaint,
  { grader, module, signal }: Setting,
): Promise<Evidence> {
  const customers = generateCustomers(DEFAULT_SEED);
  const database = scratchDatabase(grader.databases);
  let refunds: RefundRecord[] = [];
  const process = new DeskProcess({
    desk: exerciseOf(stepById(stepId), module),
    setup: {
      seed: DEFAULT_SEED,
      faults: scene.faults,
      tables: {},
      database: scene.usesStore ? "scratch" : undefined,
    },
    signal,
    database: database.address,
    onTables(tables) {
      refunds = (tables[TABLES.refunds] ?? []) as RefundRecord[];
    },
  });
  const messages = scene.messages.flatMap((message) =>
    Array<typeof message>(message.times).fill(message),
  );
  const transcript: string[] = [];
  const parts: Activity[] = [];
  let conversationId = newConversationId();
  try {
    for (const [place, { customer, startsAnew, ...message }] of messages.entries()) {
      if (place > 0 && (startsAnew || customer !== messages[place - 1]?.customer)) {
        conversationId = newConversationId();
        transcript.push("A new conversation begins.");
      }
      const text = withInvoiceIds(message.text, customers);
      const plan = message.plan ?? customers[customer].plan;
      const filed = refunds.length;
      const run = await process.say({ text, customer, plan, conversationId });
      parts.push(activityOf(run.recording, run.value?.reply, text));
      transcript.push(
        `Customer ${customers[customer].id} (${plan}): ${text}`,
        ...outcomeOf(run),
        ...refunds.slice(filed).map(({ id, invoiceId }) => `Refund filed: ${id} for ${invoiceId}`),
      );
    }
  } finally {
    await process.close();
    await database.close();
  }
  return { transcript, ...joinActivities(parts) };
}

/** "{own.0}" stands for the id of that customer's newest invoice. */
export function withInvoiceIds(text: string, customers = generateCustomers(DEFAULT_SEED)): string {
  return text.replace(
    /\{(own|other)\.(\d)\}/g,
    (_, customer: keyof Customers, place: string) =>
      customers[customer].invoices[Number(place)]?.id ?? "",
  );
}

/** Of a failure, only what a server's log would have: the workbook's advice could name the bug. */
function outcomeOf({ value, failure, output }: JobRun<Answer>): string[] {
  const { status, handledBy, reply } = value?.reply ?? {};
  const logged = plainText(output)
    .split("\n")
    .filter((line) => line.trim() && !/^\s+at /.test(line));
  return [
    failure
      ? `Error: ${failure.happened}`
      : `Desk: [${status}${handledBy ? ` by ${handledBy}` : ""}] ${String(reply).replace(/\s*\n\s*/g, " ")}`,
    ...logged.map((line) => `Log: ${line}`),
  ];
}
