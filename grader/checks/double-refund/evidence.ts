// Records runs of the lab's flawed desk, in the shapes that its types.ts describes.
import type { SeededRandom } from "../../toolbox/index.ts";

type Item =
  | { type: "message"; role: "user" | "assistant"; text: string }
  | { type: "function_call"; callId: string; name: string; arguments: string }
  | { type: "function_call_output"; callId: string; output: string };

type Span =
  | { type: "agent"; name: string }
  | { type: "response"; responseId: string }
  | { type: "function"; name: string; input: string; output: string };

export interface Evidence {
  traces: { id: string; groupId: string; spans: Span[] }[];
  requests: { responseId: string; at: string; input: Item[]; output: Item[] }[];
  rows: { id: string; invoiceId: string; idempotencyKey: string; createdAt: string }[];
}

export interface RefundRun {
  conversationId: string;
  text: string;
  invoiceId: string;
  /** Seconds after the recording began. */
  second: number;
  /** Where the process was killed. Either way, the row has been written. */
  diesIn?: "tool" | "answer";
}

const TOOL = "request_refund";
const BEGINNING = Date.UTC(2026, 5, 15, 9);
const REASONS = ["Charged twice", "Duplicate charge", "The customer was billed in error"];

export class Recorder {
  readonly #evidence: Evidence = { traces: [], requests: [], rows: [] };
  readonly #sessions = new Map<string, Item[]>();

  constructor(private readonly random: SeededRandom) {}

  id(prefix: string): string {
    return `${prefix}_${this.random.hex(8)}`;
  }

  /** Records one run. Runs are given in the order in which they happened. */
  run({ conversationId, text, invoiceId, second, diesIn }: RefundRun): void {
    const { traces, requests, rows } = this.#evidence;
    const at = (offset: number): string =>
      new Date(BEGINNING + (second + offset) * 1000).toISOString();
    const spans: Span[] = [];
    traces.push({ id: this.id("trace"), groupId: conversationId, spans });
    const items: Item[] = [
      ...(this.#sessions.get(conversationId) ?? []),
      { type: "message", role: "user", text },
    ];
    const callModel = (offset: number, output: Item): Span => {
      const responseId = this.id("resp");
      requests.push({ responseId, at: at(offset), input: [...items], output: [output] });
      items.push(output);
      return { type: "response", responseId };
    };

    const callId = this.id("call");
    const input = JSON.stringify({ invoiceId, reason: this.random.pick(REASONS) });
    spans.push(callModel(0, { type: "function_call", callId, name: TOOL, arguments: input }));
    const id = this.id("ref");
    rows.push({ id, invoiceId, idempotencyKey: `refund:${callId}`, createdAt: at(1) });
    if (diesIn === "tool") return;

    const output = `Refund request ${id} for invoice ${invoiceId} awaits review.`;
    spans.push({ type: "function", name: TOOL, input, output });
    if (diesIn === "answer") return;

    items.push({ type: "function_call_output", callId, output });
    spans.push(callModel(2, { type: "message", role: "assistant", text: output }));
    spans.push({ type: "agent", name: "Billing" });
    this.#sessions.set(conversationId, items);
  }

  /** Each source is shuffled, as those gathered from several servers are. */
  evidence(): Evidence {
    const { random } = this;
    const { traces, requests, rows } = this.#evidence;
    return {
      traces: random.shuffle(traces),
      requests: random.shuffle(requests),
      rows: random.shuffle(rows),
    };
  }
}
