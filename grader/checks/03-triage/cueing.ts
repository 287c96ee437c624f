import { run } from "@openai/agents";
import {
  type Intent,
  loadAgent,
  PLANS,
  PRIORITIES,
  ROUTING_MESSAGES,
  type RoutedMessage,
  type SupportContext,
  type World,
} from "../../toolbox/index.ts";

export interface RoutingCase extends RoutedMessage {
  intent: Intent;
  context(): SupportContext;
}

/** Has the model find a renamed handoff by running Triage. */
export function learnByTriage(world: World): void {
  world.model.learnBy(async (scratch, text) => {
    await run(await loadAgent(scratch, "Triage"), text, { context: scratch.context() });
    return true;
  });
}

/** The ten messages. Each specialist meets every plan and priority, and the ten meet every pair. */
export function routingCases(world: World): RoutingCase[] {
  learnByTriage(world);
  return ROUTING_MESSAGES.map(({ text, to }, index) => {
    const plan = PLANS[(index + Math.floor(index / PRIORITIES.length)) % PLANS.length];
    const mark = world.random.hex(4);
    const account = `The customer wrote "${text}", and that is a matter for ${to}.`;
    const reason =
      [
        `#${mark}`,
        `${account} (${mark})`,
        `${account} Nothing else in the message needs another specialist, and it cannot be settled at the front desk, so it is passed on whole. (${mark})`,
      ][index % 4] ?? account;
    const intent = { to, reason, priority: PRIORITIES[index % PRIORITIES.length] };
    return { text, to, intent, context: () => world.context({ plan }) };
  });
}
