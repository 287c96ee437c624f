import OpenAI from "openai";
import { gatewayRunner } from "./gateway";
import type { ArenaRow, ArenaTask, Gateway } from "./types";

export async function runArena(gateway: Gateway, tasks: ArenaTask[]): Promise<ArenaRow[]> {
  // TODO (stage 5): score each task twice: with its agent, and with one request of the bare client.
  throw new Error("TODO: give one row for each task in runArena");
}
