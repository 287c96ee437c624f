import { resolve } from "node:path";
import type { Command } from "commander";
import { EXIT } from "../errors.ts";
import { interruptSignal } from "../interrupt.ts";
import { callerDir } from "../paths.ts";
import { withGrader } from "../runner/grader.ts";
import { existingPath } from "./options.ts";

export function addAuthorCommands(program: Command): void {
  program
    .command("scaffold")
    .description("start a lab of your own: lesson, stub, solution and checks")
    .argument("<dir>", "a new folder, whose name is the lab's id")
    .action(scaffold);
  program
    .command("prove")
    .description("check that your lab's stub fails and its solution passes")
    .argument("<dir>", "the lab's folder", existingPath)
    .action(prove);
}

async function scaffold(dir: string): Promise<void> {
  const { scaffoldLab } = await import("../project/lab-scaffold.ts");
  const id = scaffoldLab(resolve(callerDir(), dir));
  console.log(
    [
      `Made the lab ${id} in ${dir}. It is a small example that works.`,
      "",
      "  checks.ts   the contract and the checks",
      "  stub/       the lesson, and the code that a learner starts from",
      "  solution/   your answer, which is never handed out",
      "",
      "Change them, and then run `prove` on the folder. See docs/own-labs.md.",
    ].join("\n"),
  );
}

async function prove(dir: string): Promise<void> {
  const { openLab } = await import("../teach/labs/open-lab.ts");
  const { proveLab } = await import("../teach/labs/prove.ts");
  const lab = await openLab(dir);
  const proofs = await withGrader({}, (grader) => proveLab(grader, lab, interruptSignal()));
  for (const { text } of proofs) console.log(text);
  process.exitCode = proofs.every(({ holds }) => holds) ? EXIT.passed : EXIT.notPassed;
}
