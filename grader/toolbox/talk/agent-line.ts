import { type Agent, RunContext, RunState, run } from "@openai/agents";
import type { Line, Reply, Sender } from "./talk.ts";

export interface AgentLineOptions<Context> {
  /** Makes each run's context. */
  context?(sender: Sender): Context;
  /** Whether each message starts afresh. By default the run is given the conversation's session. */
  forgets?: boolean;
}

/**
 * The line to an exercise that exports an agent: it runs the agent, and pauses for approvals.
 *
 * @example
 * export const talk: Talk = async (world) => agentLine(await world.load(step, "frontDesk"));
 */
export function agentLine<Context>(
  agent: Agent<Context>,
  { context, forgets }: AgentLineOptions<Context> = {},
): Line {
  type State = RunState<Context, Agent<Context>>;
  const contextOf = (sender: Sender): RunContext<Context> => new RunContext(context?.(sender));

  async function runLeg(input: string | State, sender: Sender): Promise<Reply> {
    const result = await run(agent, input, {
      context: typeof input === "string" ? contextOf(sender) : undefined,
      session: forgets ? undefined : sender.session,
      signal: sender.signal,
    });
    const { lastAgent, interruptions, state } = result;
    const handledBy = lastAgent?.name;
    if (interruptions.length > 0) {
      const asks = interruptions.map((item) => `${item.name} ${item.arguments}`);
      return { reply: asks.join("\n"), handledBy, approvalId: state.toString() };
    }
    const { finalOutput } = result;
    const reply = typeof finalOutput === "object" ? JSON.stringify(finalOutput) : finalOutput;
    return { reply: reply ?? "", handledBy };
  }

  return {
    agent,
    send: (message) => runLeg(message.text, message),
    async decide(saved, decision, sender) {
      const state: State = await RunState.fromStringWithContext(agent, saved, contextOf(sender));
      for (const item of state.getInterruptions()) state[decision](item);
      return runLeg(state, sender);
    },
  };
}
