// Each cue of a check, and what became of it.
import type { ModelCall } from "../../fixtures/openai/request-log.ts";
import { handoffOffered } from "./handoffs.ts";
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
  const calls = steps.map(({ call }) => call);
  const isWithAgent = steps.some(
    ({ call, handedOffTo }) => handedOffTo === intent.to || traces.agentOf(call) === intent.to,
  );
  const handoff = isWithAgent ? undefined : intent.to;
  const called = calls.flatMap(namesCalledIn);
  const tool = intent.calls?.find(({ tool }) => !called.includes(tool))?.tool;
  const wanted = handoff ? `hand off to ${handoff}` : tool && `call ${tool}`;
  if (!wanted) return undefined;
  if (calls.length === 0 && !api.calls.some(({ prompt }) => findMessage(prompt, [cued]).found)) {
    return { text, wanted, obstacle: "No request to the model held that message." };
  }

  const offers = ({ prompt }: ModelCall): boolean =>
    prompt.toolChoice !== "none" &&
    Boolean(
      handoff ? handoffOffered(prompt, handoff) : prompt.tools.some(({ name }) => name === tool),
    );
  const cuedTools = intent.calls?.map(({ tool }) => tool) ?? [];
  const dueLater = handoff ? cuedTools : cuedTools.slice(cuedTools.indexOf(tool ?? "") + 1);
  const wentPast = (call: ModelCall): boolean =>
    namesCalledIn(call).some((name) => dueLater.includes(name));
  const endedOnForcedCall = (call: ModelCall): boolean =>
    call === calls.at(-1) &&
    !steps.at(-1)?.handedOffTo &&
    call.prompt.toolChoice !== "auto" &&
    namesCalledIn(call).some((name) => !cuedTools.includes(name));
  // A run that paused or met an error has kept the model from nothing, if it was still on its way.
  const stuck = calls.filter(
    (call) =>
      !call.isClassifier &&
      (call.decision?.reply.type === "text" || wentPast(call) || endedOnForcedCall(call)),
  );
  // Of several agents that saw the message, one with tools is the likeliest to be meant.
  const call = stuck.find(({ prompt }) => prompt.tools.length > 0) ?? stuck.at(-1);
  // Where it was on offer, the check has had the model do something else.
  if (!call || offers(call)) return undefined;
  return { text, wanted, call, obstacle: obstacleIn(call, traces.agentOf(call)) };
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
