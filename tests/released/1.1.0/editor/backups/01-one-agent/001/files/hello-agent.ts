// A script: `pnpm lab run 1` runs it from top to bottom. Top-level await works.
import { Agent, run } from "@openai/agents";
import { getServiceStatus } from "./status-tool";

// TODO: make an agent that has the status tool.
// TODO: run it on a question about the health of one service.
// TODO: print its answer, and the run's usage.
throw new Error("TODO: run an agent in hello-agent.ts, and print its answer and usage");
