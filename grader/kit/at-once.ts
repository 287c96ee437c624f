import type { CuedCall, Model } from "../../fixtures/openai/turn.ts";
import type { ToolCue } from "./intent.ts";
import type { World } from "./world.ts";

/** For an intent's `act`: makes the calls in one reply, or one by one if the request forbids that. */
export function atOnce<Cue extends ToolCue>(world: World, cues: Cue[]): Model {
  return async (request) => {
    const made = request.results.filter(({ name }) => cues.some(({ tool }) => tool === name));
    const calls: CuedCall[] = [];
    for (const cue of request.toolChoice === "none" ? [] : cues.slice(made.length)) {
      const tool = request.tools.find(({ name }) => name === cue.tool);
      if (tool) calls.push({ call: tool.name, args: await world.model.argumentsFor(tool, cue) });
    }
    if (calls.length === 0) return undefined;
    return { calls: request.parallelToolCalls ? calls : calls.slice(0, 1), unchecked: true };
  };
}
