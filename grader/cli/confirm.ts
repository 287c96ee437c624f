import { UsageError } from "../errors.ts";
import { indent } from "../report/text.ts";

/** Anything but a yes is a no, Ctrl-C and Ctrl-D too. It asks on standard error. */
export async function confirm(situation: string, question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new UsageError(`${situation}\n${question} There is no terminal to ask in, so add --yes.`);
  }
  const { createInterface } = await import("node:readline");
  console.error(indent(0, situation));
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string | undefined>((resolve) => {
    terminal.once("close", () => resolve(undefined)).question(`${question} [y/N] `, resolve);
  });
  terminal.close();
  if (answer === undefined) console.error();
  return /^y(es)?$/i.test(answer?.trim() ?? "");
}
