import { Agent, run, tool } from "@openai/agents";
import { z } from "zod";

export async function answer(
  question: string,
  findOwner: (team: string) => Promise<string>,
): Promise<string> {
  const lookUp = tool({
    name: "find_owner",
    description: "Finds the owner of a team.",
    parameters: z.object({ team: z.string() }),
    execute: ({ team }) => findOwner(team),
    errorFunction: () => "The owner cannot be looked up just now.",
  });
  const agent = new Agent({
    name: "Directory",
    instructions: "Say who owns a team. Always look it up.",
    tools: [lookUp],
  });
  const { finalOutput } = await run(agent, question);
  return finalOutput ?? "";
}
