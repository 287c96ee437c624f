import { type Command, Option } from "commander";
import { ALL_FAULTS } from "../../fixtures/acme/faults.ts";
import type { ChatOptions } from "../services/chat/chat-options.ts";
import { CUSTOMERS, MAX_LIVE_REQUESTS, PLANS } from "../services/conversation/settings.ts";
import { addFaultOption } from "./fault-option.ts";
import { labOption, openSolvedLab } from "./lab-option.ts";
import { addLiveOptions, addRecordingOptions } from "./live-options.ts";
import { moduleOption, seedOption } from "./options.ts";

export function addChatCommand(program: Command): void {
  const command = program
    .command("chat")
    .description("talk to your own support desk, or to a lab")
    .argument("[name]", "the conversation to start or to resume (default: a new one)")
    .option("--resume", "resume the latest conversation")
    .option("--step <step>", "the step or lab that answers (default: your latest desk)")
    .addOption(new Option("--customer <name>", "who is logged in").choices(CUSTOMERS))
    .addOption(new Option("--plan <plan>", "in place of the customer's own").choices(PLANS))
    .option("--database-url <url>", "keep the session on this Postgres server, and not in PGlite")
    .addOption(labOption().conflicts(["step", "module"]))
    .addOption(moduleOption())
    .addOption(seedOption());
  addFaultOption(command, ALL_FAULTS);
  addLiveOptions(command, MAX_LIVE_REQUESTS);
  addRecordingOptions(command).action(talk);
}

async function talk(name: string | undefined, options: ChatOptions): Promise<void> {
  const { chat } = await import("../services/chat/chat.ts");
  if (options.lab === undefined) return chat(name, options);
  const { withScratchModule } = await import("../teach/submission/scratch-module.ts");
  const { step, files } = await openSolvedLab(options.lab);
  await withScratchModule(files, (module) => chat(name, { ...options, step: step.id }, module));
}
