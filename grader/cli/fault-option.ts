import { type Command, InvalidArgumentError } from "commander";
import { hang } from "../report/text.ts";

const FAULT_COLUMN = 22;

/** Adds `--fault`, and lists `faults`, which say what each one does, in the help. */
export function addFaultOption(command: Command, faults: Record<string, string>): Command {
  const addFault = (name: string, earlier: string[] = []): string[] => {
    if (Object.hasOwn(faults, name)) return [...earlier, name];
    throw new InvalidArgumentError("It must be one of the faults listed below.");
  };
  const list = (): string => {
    const lines = Object.entries(faults).map(([name, effect]) =>
      hang(`  ${name.padEnd(FAULT_COLUMN)}`, effect),
    );
    return ["\nFaults:", ...lines].join("\n");
  };
  return command
    .option("--fault <name>", "turn on a fault (may be repeated)", addFault)
    .addHelpText("after", list);
}
