import { Argument, type Command } from "commander";
import { courseOf, currentCourse, setCurrentCourse } from "../course/course.ts";
import { selectPlace } from "../course/select-steps.ts";
import { withGrader } from "../runner/grader.ts";
import { MAX_LIVE_REQUESTS } from "../services/conversation/settings.ts";
import type { LiveFlags } from "../services/live/flags.ts";
import { parsePublicUrl } from "../web/server/public-url.ts";
import { ownSteps } from "../workspace/own-steps.ts";
import { copyOfSolvedLab, labOption } from "./lab-option.ts";
import { addLiveOptions } from "./live-options.ts";
import { databaseUrlOption, wholeNumber } from "./options.ts";

interface WebFlags extends LiveFlags {
  lab?: string;
  port?: number;
  publicUrl?: URL;
  open: boolean;
  poll?: boolean;
  databaseUrl?: string;
}

export function addWebCommand(program: Command): void {
  const command = program
    .command("web")
    .description("work in the browser: lesson, editor, checks and playground")
    .addArgument(new Argument("[step]", "the step or stage to open at (default: the course)"))
    .option(
      "--port <n>",
      "0 picks a free one (default: the one of last time)",
      wholeNumber(0, 65_535),
    )
    .option("--public-url <url>", "the address of a proxy or a tunnel to it", parsePublicUrl)
    .option("--no-open", "print the address, and open no browser")
    .option("--poll", "look for saves four times a second: for WSL and network drives")
    .addOption(labOption())
    .addOption(databaseUrlOption());
  addLiveOptions(command, MAX_LIVE_REQUESTS).action(web);
}

async function web(name: string | undefined, flags: WebFlags): Promise<void> {
  const { port, publicUrl, open, databaseUrl } = flags;
  const lab = flags.lab === undefined ? undefined : await copyOfSolvedLab(flags.lab);
  if (lab) {
    console.log(`The page edits a copy of the lab's solution, in ${lab.module.label}`);
    console.log("After you change the lab itself, restart this command.");
    // As in a handout of this lab alone, nothing comes before or after it.
    setCurrentCourse(courseOf({ ...currentCourse(), assigned: [lab.step.id] }));
  }
  const opening = name ?? lab?.step.id;
  const place = opening === undefined ? undefined : selectPlace(opening);
  const { realModel } = await import("../services/live/real-model.ts");
  const { serveWorkbook } = await import("../web/server/serve.ts");
  const live = await realModel(flags, MAX_LIVE_REQUESTS);
  const options = {
    module: lab?.module ?? ownSteps(),
    ...place,
    labDir: flags.lab,
    opensPlayground: name === undefined && lab?.step.talks,
    port,
    publicUrl,
    open,
    poll: Boolean(flags.poll),
    live,
  };
  await withGrader({ databaseUrl }, (grader) => serveWorkbook(grader, options));
}
