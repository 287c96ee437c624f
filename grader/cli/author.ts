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
    .description(
      "check that your lab passes its right answers, and fails its stub and wrong answers",
    )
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
      "  contract.ts     what a learner's files must export",
      "  library.ts      the lab's fake HTTP API, how a message is sent, and the chat's cues",
      "  checks.ts       the checks",
      "  stub/           the lesson, and the code that a learner starts from",
      "  solution/       your answer, which is never handed out",
      "  wrong/          answers that the checks must catch",
      "  alternatives/   other right answers, which must pass",
      "",
      "Change them, and then run `prove` on the folder. See docs/own-labs.md.",
    ].join("\n"),
  );
}

async function prove(dir: string): Promise<void> {
  const { openLab } = await import("../teach/labs/open-lab.ts");
  const { proveLab } = await import("../services/prove/prove.ts");
  const lab = await openLab(dir);
  let allHold = true;
  await withGrader({}, async (grader) => {
    for await (const { text, holds } of proveLab(grader, dir, lab, interruptSignal())) {
      console.log(text);
      allHold &&= holds;
    }
  });
  process.exitCode = allHold ? EXIT.passed : EXIT.notPassed;
}
