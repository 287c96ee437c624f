// Each cue of a check, and what became of it.
import type { ModelCall } from "../../fixtures/openai/request-log.ts";
import type { Intent } from "./intent.ts";
import { findMessage, wordsOf } from "./reading.ts";
import { show } from "./text.ts";
import type { World } from "./world.ts";

export interface CuedMessage {
  text: string;
  words: string;
  intent: Intent;
  /** The requests that the model answered under this cue. */
  steps: { call: ModelCall; handedOffTo?: string }[];
}

export interface MissedCue {
  text: string;
  /** "hand off to Fines" or "call waive_fine". */
  wanted: string;
  /** The request that it had to answer in another way. None if the model never got the message. */
  call?: ModelCall;
  /** What stood in the way, as a sentence. */
  obstacle: string;
}

type Evidence = Pick<World, "api" | "traces">;

export class CueLog {
  /** Newest first, and one for each text. */
  current: CuedMessage[] = [];
  readonly #all: CuedMessage[] = [];

  add(text: string, intent: Intent): void {
    const earlier = this.current.find((each) => each.text === text);
    const cued =
      earlier?.intent === intent ? earlier : { text, words: wordsOf(text), intent, steps: [] };
    this.current = [cued, ...this.current.filter((each) => each !== earlier)];
    if (cued !== earlier) this.#all.push(cued);
  }

  missed(evidence: Evidence): MissedCue[] {
    // A cue that was replaced before any request was never meant to be followed.
    const meant = this.#all.filter((cued) => cued.steps.length > 0 || this.current.includes(cued));
    return meant.flatMap((cued) => (cued.intent.optional ? [] : (missOf(cued, evidence) ?? [])));
  }
}

function missOf(cued: CuedMessage, { api, traces }: Evidence): MissedCue | undefined {
  const { text, intent, steps } = cued;
  const isWithAgent = steps.some(
    ({ call, handedOffTo }) => handedOffTo === intent.to || traces.agentOf(call) === intent.to,
  );
  const called = steps.flatMap(({ call }) => namesCalledIn(call));
  const tool = intent.calls?.find(({ tool }) => !called.includes(tool))?.tool;
  const handoff = intent.to && !isWithAgent ? intent.to : undefined;
  const wanted = handoff ? `hand off to ${handoff}` : tool && `call ${tool}`;
  if (!wanted) return undefined;

  if (!api.calls.some(({ prompt }) => findMessage(prompt, [cued]).found)) {
    return { text, wanted, obstacle: "No request to the model held that message." };
  }
  // A run that paused or met an error before its answer has kept the model from nothing.
  const answers = steps
    .map(({ call }) => call)
    .filter((call) => !call.isClassifier && call.decision?.reply.type === "text");
  // Of several agents that saw the message, one with tools is the likeliest to be meant.
  const call = answers.findLast(({ prompt }) => prompt.tools.length > 0) ?? answers.at(-1);
  const isPassedOver = handoff !== undefined && called.length > 0 && !intent.via;
  const stuck = call ?? (isPassedOver ? steps.at(-1)?.call : undefined);
  return stuck && { text, wanted, call: stuck, obstacle: obstacleIn(stuck, traces.agentOf(stuck)) };
}

function namesCalledIn({ decision }: ModelCall): string[] {
  return decision?.reply.type === "calls" ? decision.reply.calls.map(({ name }) => name) : [];
}

function obstacleIn({ prompt }: ModelCall, agent: string | undefined): string {
  const who = agent ? `The agent ${show(agent)}` : "The agent";
  const names = prompt.tools.map(({ name }) => name).join(", ");
  if (!names) return `${who} offered no tools and no handoffs.`;
  if (prompt.toolChoice === "none") return `${who} offered ${names}, but with toolChoice "none".`;
  return `${who} offered only ${names}.`;
}
