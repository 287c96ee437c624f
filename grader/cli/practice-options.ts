// What `drill` and `exam` share.
import { type Command, Option } from "commander";
import { withGrader } from "../runner/grader.ts";
import type { Practice } from "../services/practice/practice.ts";
import { ownSteps } from "../workspace/own-steps.ts";
import { wholeNumber } from "./options.ts";

export interface BrowserFlags {
  web?: boolean;
  port?: number;
  open: boolean;
}

const ACTIONS = {
  replay: "run the reported conversation through your code",
  check: "run the checks",
  reset: "put the desk back as it was handed out, after a backup",
  undo: "bring the newest backup back",
  web: "work in the browser",
};

/** One action at a time. Gives their names. */
export function addActions(command: Command, own: Record<string, string>): string[] {
  const actions = { ...ACTIONS, ...own };
  const names = Object.keys(actions);
  for (const [name, does] of Object.entries(actions))
    command.addOption(new Option(`--${name}`, does).conflicts(names.filter((one) => one !== name)));
  command
    .option("--port <n>", "with --web: 0 picks a free one", wholeNumber(0, 65_535))
    .option("--no-open", "with --web: print the address, and open no browser");
  return names;
}

export async function serve(practice: Practice, { port, open }: BrowserFlags): Promise<void> {
  const { serveWorkbook } = await import("../web/server/serve.ts");
  const options = { module: ownSteps(), practice: practice.about.id, port, open, poll: false };
  await withGrader({}, (grader) => serveWorkbook(grader, options));
}
