import { z } from "zod";
import type { SupportContext } from "../../02-context/context";
import { defineAgent } from "./agent";
import { run } from "./run";
import { tool } from "./tool";
import type { DeskResult } from "./types";

// TODO (stage 6): define the two tools, Billing, Technical, Triage and a classifier.

export async function handleRawMessage(text: string, context: SupportContext): Promise<DeskResult> {
  throw new Error("TODO: screen the message, then run Triage, in handleRawMessage");
}
