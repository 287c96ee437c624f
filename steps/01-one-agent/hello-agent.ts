// A script: it runs from top to bottom, and top-level await works.
import { Agent, run } from "@openai/agents";
import { getServiceStatus } from "./status-tool";

// TODO (stage 1): create an agent, run it on a question, and print its answer. Delete the throw.
// TODO (stage 4): give the agent the status tool, and print the run's usage too.
throw new Error("TODO: run an agent in hello-agent.ts, and print its answer");
