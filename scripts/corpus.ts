// Prints the verdict on submissions of the corpus as a learner would see it, for reading the messages.
import { Command } from "commander";
import { currentCourse } from "../grader/course/course.ts";
import { selectSteps } from "../grader/course/select-steps.ts";
import { renderStep } from "../grader/report/terminal.ts";
import { withGrader } from "../grader/runner/grader.ts";
import { corpusOf, gradeEntry, misjudgement } from "../tests/corpus/corpus.ts";

const command = new Command("pnpm corpus")
  .argument("[step]", "a step or a range (default: all)")
  .argument("[name]", "only submissions whose name matches this pattern", "")
  .option("--whole", "run all of the step's checks on a wrong submission, and not just its catcher")
  .option("--quiet", "print only the misjudged ones")
  .parse();
const [stepArg, pattern] = command.processedArgs as [string | undefined, string];
const { whole, quiet } = command.opts<{ whole?: boolean; quiet?: boolean }>();
const tally = { wrong: 0, right: 0, misjudged: 0 };

await withGrader({}, async (grader) => {
  for (const step of stepArg ? selectSteps([stepArg]) : currentCourse().steps) {
    const { wrong, right } = await corpusOf(step);
    for (const entry of [...wrong, ...right].filter(({ name }) =>
      new RegExp(pattern, "i").test(name),
    )) {
      const kind = "caughtBy" in entry ? "wrong" : "right";
      const report = await gradeEntry(grader, step, entry, whole);
      const fault = misjudgement(entry, report);
      tally[kind]++;
      if (fault) tally.misjudged++;
      if (quiet && !fault) continue;
      console.log(`=== ${kind}: ${entry.name}${fault ? `\nMISJUDGED. ${fault}` : ""}`);
      if (!quiet)
        console.log(renderStep(report, { strict: kind === "wrong" && !whole, brief: true }));
    }
  }
});
console.log(`${tally.wrong} wrong, ${tally.right} right, ${tally.misjudged} misjudged`);
process.exitCode = tally.misjudged > 0 ? 1 : 0;
