import type { DeskPart, DeskWire } from "../../protocol/jobs.ts";
import type { Line } from "../../toolbox/talk/talk.ts";

type Drawn = NonNullable<Line["agent"]>;

const MESSAGE: DeskPart = { kind: "message", name: "Message" };

/** How an agent and all that it hands off to are wired. */
export function wiresOf(first: Drawn): DeskWire[] {
  const partOf = (kind: DeskPart["kind"], thing: unknown): DeskPart => ({
    kind,
    name: String(Object(thing).name),
  });
  const front = partOf("agent", first);
  const guardrails = (first.inputGuardrails ?? []).map((one) => partOf("guardrail", one));
  const wires = guardrails.flatMap((guardrail): DeskWire[] => [
    [MESSAGE, guardrail],
    [guardrail, front],
  ]);
  if (wires.length === 0) wires.push([MESSAGE, front]);
  const agents = new Set([first]);
  for (const agent of agents) {
    const from = partOf("agent", agent);
    for (const tool of agent.tools ?? []) wires.push([from, partOf("tool", tool)]);
    for (const one of agent.outputGuardrails ?? []) wires.push([from, partOf("guardrail", one)]);
    for (const handoff of agent.handoffs ?? []) {
      const to: Drawn = Object(Object(handoff).agent ?? handoff);
      wires.push([from, partOf("agent", to)]);
      agents.add(to);
    }
  }
  return wires;
}
