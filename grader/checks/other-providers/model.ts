import { type ModelRequest, retell, SERVICES, type Turn, type World } from "../../toolbox/index.ts";

/** Takes a handoff or calls a tool if one is offered, once each, and then retells the results. */
export async function willingTurn(world: World, request: ModelRequest): Promise<Turn> {
  const { tools, results, message } = request;
  const tool = tools.find(({ name }) => results.every((result) => result.name !== name));
  const service = SERVICES.find((name) => message.toLowerCase().includes(name));
  const values = tool?.name === "get_service_status" ? [service] : [message];
  const call = tool && (await world.model.call(request, { tool: tool.name, values }));
  return call ?? world.model.say(request, retell(request, results));
}

export function cueWillingModel(world: World): void {
  world.api.cue({ turns: (request) => willingTurn(world, request) });
}
