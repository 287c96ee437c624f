import { randomUUID } from "node:crypto";
import { runControlLab } from "../../course/labs/run-control.ts";
import { deskSuggestions, type Talk } from "../../toolbox/index.ts";
import { requestFor } from "./runtime.ts";

export const talk: Talk = async (world) => {
  const runLive = await world.load(runControlLab, "runLive");
  return {
    about: "Your runLive answers, under its default limits. The fault endless-tools reaches them.",
    suggestions: deskSuggestions(world),
    async send({ signal: _signal, ...message }) {
      const outcome = await runLive(
        requestFor(world, { ...message, runId: `run_${randomUUID()}` }),
      );
      return { ...outcome, status: outcome?.status === "done" ? "answered" : outcome?.status };
    },
  };
};
